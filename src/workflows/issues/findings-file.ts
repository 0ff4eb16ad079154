// A findings file of the `v1` rubric, or a `v2` one that has lost its run.
import { basename, dirname, extname, join } from 'node:path';
import { z } from 'zod';
import { groupBy } from '../../core/collections.js';
import { UserError } from '../../core/errors.js';
import {
  type FindingRecord,
  findingRecordSchema,
  findingSchema,
  findingsHeaderSchema,
} from '../../core/finding.js';
import { fingerprintOf } from '../../core/fingerprint.js';
import type { IssueSource } from '../../core/issue-sync.js';
import { type AxeViolation, CONSOLE_LOG } from '../../formats/rubric/artifacts.js';
import { axeViolations } from '../../formats/rubric/checks/axe.js';
import { consoleErrors } from '../../formats/rubric/checks/console.js';
import { applyChecks } from '../../formats/rubric/findings.js';
import { withoutTime } from '../../formats/rubric/names.js';
import { toViolations } from '../../formats/rubric/read/axe.js';
import { namesIn } from '../../formats/rubric/read/files.js';
import { readArtifacts } from '../../formats/rubric/read/run.js';
import { isRecord, parseJson, readJson } from '../../io/json.js';
import { isFile, readText } from '../../io/read.js';
import { shortPath } from '../../report/terminal.js';
import { type Problem, placeKey, type Survey } from '../../tracker/sync/survey.js';
import { commandLine } from './command.js';
import { blindSurvey, validated } from './foreign.js';
import { problemOfFinding, problemOfRecord, type Reading } from './own-run.js';

const EVALUATE = 'uxray evaluate';
const AXE_FOLDER = 'ax-snapshots';

const oneLine = z.string().regex(/^[^\n\r\0]*$/, 'must be one line');
const ONE_LINE_FIELDS = {
  fingerprint: z.string().regex(/^[0-9a-f]{16}$/, 'must be 16 hex digits'),
  title: oneLine,
  checkId: oneLine,
  locator: oneLine,
};

const screenOf = (path: string): string => withoutTime(basename(path, extname(path)));

/** The axe files that can be read to the last entry. Only those prove a screen clean. */
async function soundAxeFiles(dir: string): Promise<string[]> {
  const names = await namesIn(join(dir, AXE_FOLDER)).catch(() => []);
  const paths = names.filter((name) => /^axe-.*\.json$/.test(name)).map((name) => `${AXE_FOLDER}/${name}`);
  const unsound = new Set<string>();
  for (const path of paths) {
    const isSound = await readJson(join(dir, path))
      .then((data) => toViolations(data, path).unusable === 0)
      .catch(() => false);
    if (!isSound) unsound.add(screenOf(path));
  }
  return paths.filter((path) => !unsound.has(screenOf(path)));
}

/** A finding is named after the first element of its entry, and is not fixed when another moves ahead of it. */
function fingerprintsOfAllNodes({ rule, entry }: AxeViolation): string[] {
  const nodes: unknown[] = isRecord(entry) && Array.isArray(entry.nodes) ? entry.nodes : [];
  return nodes
    .filter(isRecord)
    .map(({ target }) => fingerprintOf(axeViolations.scope, `axe-${rule}`, [target].flat(3).join(' > ')));
}

/**
 * A test run names its screens only through its files. An axe finding is at the screens whose files have it.
 * A console error may come from any, so it is at all of them. Of the other two checks, nothing tells.
 */
async function withScreens(survey: Survey, records: FindingRecord[], dir: string, { cwd, site }: Reading) {
  const { artifacts } = await readArtifacts(dir, cwd);
  const found = applyChecks(artifacts, survey.runId);
  const axeFiles = await soundAxeFiles(dir);
  const placeOf = (path: string) => placeKey('v1', site, screenOf(path));
  const hasConsole = await isFile(join(dir, CONSOLE_LOG));
  const looked = new Map([
    [axeViolations.name, new Set(axeFiles.map(placeOf))],
    [consoleErrors.name, new Set(hasConsole ? [...axeFiles, ...artifacts.screenshots].map(placeOf) : [])],
  ]);
  const alike = groupBy([...records, ...found], ({ fingerprint }) => fingerprint);

  const problems = records.map((record): Problem => {
    const { check, fingerprint, evidence_path: path } = record;
    const files = [...new Set(alike.get(fingerprint)?.map(({ evidence_path }) => evidence_path))];
    const places = check === axeViolations.name ? files.map(placeOf) : [...(looked.get(check) ?? [])];
    return {
      ...problemOfRecord(record),
      sightings: places.map((place) => ({ place, look: { check } })),
      where: files,
      evidence: { path },
      command: commandLine(['uxray', 'evaluate', shortPath(dir, cwd), '--rubric', 'v1']),
      picture: artifacts.screenshots.includes(path) ? { root: dir, path: join(dir, path) } : undefined,
    };
  });
  return {
    ...survey,
    problems,
    ignored: new Set([...alike.keys(), ...artifacts.axe.flatMap(fingerprintsOfAllNodes)]),
    places: [...new Set([...looked.values()].flatMap((places) => [...places]))],
    wouldShow: (_checkId, { place, look }) => looked.get(look.check)?.has(place) ?? false,
  } satisfies Survey;
}

export async function readFindingsFile(
  path: string,
  reading: Reading,
): Promise<{ source: IssueSource; survey: Survey }> {
  const lines = (await readText(path))
    .split('\n')
    .flatMap((text, index) => (text.trim() ? [{ text, source: `${path}:${index + 1}` }] : []));
  const [first = { text: '', source: path }, ...rest] = lines;
  const read = <T>(schema: z.ZodType<T>, { text, source }: typeof first) =>
    validated(schema, parseJson(text, source), source, EVALUATE);

  const header = read(
    findingsHeaderSchema.partial({ collisions: true }).extend({ rubric_version: z.enum(['v1', 'v2']) }),
    first,
  );
  if (rest.length < header.findings_count) {
    throw new UserError('VALIDATION', {
      message: `${path} is cut short, so nothing was synced.`,
      reason: `It holds ${rest.length} of its ${header.findings_count} findings.`,
      next: `Write it again with "${EVALUATE}".`,
    });
  }
  const { rubric_version: source, run_id, evaluated_at } = header;
  const survey = await blindSurvey(path, run_id, evaluated_at, []);
  if (source === 'v2') {
    const schema = findingSchema.extend(ONE_LINE_FIELDS);
    const problems = rest.map((line) => problemOfFinding(read(schema, line), reading.cwd));
    return { source, survey: { ...survey, problems } };
  }
  const schema = findingRecordSchema.extend(ONE_LINE_FIELDS);
  const records = rest.map((line) => read(schema, line));
  return { source, survey: await withScreens(survey, records, dirname(path), reading) };
}
