// Loads the modules that the `customChecks` setting names.
import { createHash } from 'node:crypto';
import { realpath } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Check } from '../../checks/check.js';
import { asCheck, customCheckSchema, describeIssues } from '../../checks/custom.js';
import type { ListedRule } from '../../checks/rules.js';
import { codeOf, messageOf, UserError } from '../../core/errors.js';
import type { Gap, Run } from '../../core/run.js';
import { isRecord } from '../../io/json.js';
import { readBytes } from '../../io/read.js';

const CODE = 'invalid-custom-check';

/** By the very list of the settings that they were loaded for. A list that was read from a run is never a key. */
const loaded = new WeakMap<object, Check[]>();

/** What `loadCustomChecks` gave for these settings, or for those that this new run was made from. */
export const customChecksOf = ({ customChecks }: Record<string, unknown>): Check[] =>
  (Array.isArray(customChecks) && loaded.get(customChecks)) || [];

function adviceFor(error: unknown): string {
  if (/Cannot find (package|module) 'uxray'/.test(messageOf(error)))
    return 'Install uxray in the project, so that the module can import it.';
  return /UNKNOWN_FILE_EXTENSION/.test(codeOf(error) ?? '')
    ? 'Write it as an .mjs file. TypeScript needs Node 22.18 or later.'
    : 'Mend the module. Running it with `node` shows the line.';
}

async function importAfresh(path: string): Promise<Record<string, unknown>> {
  const source = await readBytes(path).catch((cause: UserError) => {
    throw new UserError(CODE, {
      message: `Cannot read ${path}, which "customChecks" names.`,
      reason: cause.reason ?? cause.message,
      next: 'Name a JavaScript module. A path in the config starts at the config’s folder.',
      cause,
    });
  });
  // Node keeps a module by its address, and a CommonJS one by its path too.
  delete createRequire(import.meta.url).cache[await realpath(path)];
  const version = createHash('sha256').update(source).digest('hex').slice(0, 16);
  return import(`${pathToFileURL(path).href}?version=${version}`).catch((cause) => {
    throw new UserError(CODE, {
      message: `The custom checks in ${path} cannot be loaded.`,
      reason: messageOf(cause),
      next: adviceFor(cause),
      cause,
    });
  });
}

async function checksIn(path: string): Promise<Check[]> {
  const exported = [(await importAfresh(path)).default ?? []].flat();
  if (exported.length === 0) {
    throw new UserError(CODE, {
      message: `${path} exports no check.`,
      next: 'Write `export default defineCheck({ … })`, or export a list of checks as the default.',
    });
  }
  return exported.map((given, index) => {
    const { data, error } = customCheckSchema.safeParse(given);
    if (data) return asCheck(data);
    const name = isRecord(given) && typeof given.id === 'string' ? `"${given.id}"` : index + 1;
    throw new UserError(CODE, {
      message: `Check ${name} in ${path} is not valid.`,
      reason: `${describeIssues(error)}.`,
      next: 'A check has id, title, category, severity, why, fix and run, and may have wcag.',
    });
  });
}

/** `paths` must come from the present settings: loading runs code, and a run's folder may be anybody's. */
export async function loadCustomChecks(paths: string[], builtIn: readonly ListedRule[]): Promise<Check[]> {
  const checks: Check[] = [];
  const owners = new Map<string, string>();
  for (const path of new Set(paths)) {
    for (const check of await checksIn(path)) {
      const { id } = check;
      const isOurs = builtIn.some(
        (rule) => rule.id === id || (rule.rulePrefix && id.startsWith(rule.rulePrefix)),
      );
      const owner = isOurs ? 'uxray' : owners.get(id);
      if (owner) {
        throw new UserError(CODE, {
          message: `The id "${id}" in ${path} is taken by ${owner}.`,
          next: `Give the check an id of its own, such as "team-${id}".`,
        });
      }
      owners.set(id, `a check in ${path}`);
      checks.push(check);
    }
  }
  loaded.set(paths, checks);
  return checks;
}

/** The modules that a run was audited with and that are not in use now. Folders differ between machines. */
export function missingChecksGaps({ settings }: Run, present: readonly string[]): Gap[] {
  const nameOf = (path: unknown) => String(path).replace(/^.*[\\/]/s, '');
  const names = new Set(present.map(nameOf));
  const missing = [settings.customChecks ?? []]
    .flat()
    .map(nameOf)
    .filter((name) => !names.has(name));
  return missing.map((name) => ({
    kind: 'skipped',
    note: `The audit had the custom checks of ${name}, which did not run now. Name it under "customChecks" in the config.`,
  }));
}
