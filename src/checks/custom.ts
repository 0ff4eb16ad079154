// A team's own checks. Their shape is public and lasting, so it is narrower than that of ours, and verified.
import { z } from 'zod';
import type { ConsoleEvent, NetworkEvent } from '../core/events.js';
import { CATEGORIES, type Measured } from '../core/finding.js';
import type { Box } from '../core/geometry.js';
import { SEVERITIES } from '../core/severity.js';
import { boxSchema } from '../core/shapes.js';
import { elementOf, type Page, type PageNode } from '../facts/page.js';
import type { Check, Result, Rule } from './check.js';

/** What a check looks at: one page at one viewport, or one step of a journey. */
export interface CheckInput {
  page: Page;
  console: readonly ConsoleEvent[];
  network: readonly NetworkEvent[];
}

export interface FailureDetails {
  /** One sentence with the measurement. */
  summary: string;
  /** Named values, with the unit in the name, as in `heightPx`. */
  measured?: Measured;
  /** The CSS properties at fault, most likely first. The finding names the rule that set one. */
  properties?: string[];
  /** In page coordinates, when the fault is not the element's own box. */
  box?: Box;
}

export type CheckResult =
  | ({ kind: 'failed'; subject: PageNode | 'page' } & FailureDetails)
  | { kind: 'undecided'; subject: PageNode | 'page'; reason: string };

export interface CustomCheck extends Rule {
  run(input: CheckInput): Iterable<CheckResult>;
}

/** Gives a check its types. It is verified when the config's `customChecks` load it. */
export const defineCheck = (check: CustomCheck): CustomCheck => check;

export const fail = (subject: PageNode | 'page', details: FailureDetails): CheckResult => ({
  ...details,
  kind: 'failed',
  subject,
});

/** Measuring cannot tell. The run lists it as not judged, and never as passed. */
export const undecided = (subject: PageNode | 'page', reason: string): CheckResult => ({
  kind: 'undecided',
  subject,
  reason,
});

const text = z.string('must be text').trim().min(1, 'must not be empty');
const oneOf = (values: readonly string[]) => `must be one of ${values.join(', ')}`;

export const customCheckSchema = z.strictObject({
  id: text.regex(
    /^[a-z][a-z\d]*(-[a-z\d]+)*$/,
    'must be lower-case words with hyphens, such as "acme-button"',
  ),
  title: text,
  category: z.enum(CATEGORIES, oneOf(CATEGORIES)),
  severity: z.enum(SEVERITIES, oneOf(SEVERITIES)),
  wcag: z.array(text.regex(/^\d\.\d\.\d+$/, 'must be a criterion, such as "1.4.3"')).optional(),
  why: text,
  fix: text,
  run: z.custom<CustomCheck['run']>(
    (run) => typeof run === 'function' && !run.constructor.name.startsWith('Async'),
    'must be a function or a generator, and not async',
  ),
});

export const describeIssues = ({ issues }: z.ZodError): string =>
  issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(' ')).join('; ');

function resultSchemaFor(page: Page) {
  const subject = z.custom<PageNode | 'page'>(
    (value) => value === 'page' || (value instanceof Object && 'page' in value && value.page === page),
    'must be a node of the page, or "page"',
  );
  return z.discriminatedUnion('kind', [
    z.object({
      kind: z.literal('failed'),
      subject,
      summary: text,
      measured: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
      properties: z.array(text).optional(),
      box: boxSchema.optional(),
    }),
    z.object({ kind: z.literal('undecided'), subject, reason: text }),
  ]);
}

function ownResultOf(result: CheckResult): Result {
  if (result.kind === 'undecided') return result;
  const { properties, ...failure } = result;
  const { subject } = failure;
  return properties && subject !== 'page'
    ? { ...failure, suspects: [{ node: elementOf(subject), properties }] }
    : failure;
}

/** As the engine runs it. A result of the wrong shape stops the check, and never reaches a file. */
export function asCheck({ run, ...rule }: CustomCheck): Check {
  return {
    ...rule,
    needs: ['page', 'console', 'network'],
    *run({ page, console, network }) {
      const schema = resultSchemaFor(page);
      for (const given of run({ page, console, network }) ?? []) {
        const { data, error } = schema.safeParse(given);
        if (error)
          throw new Error(`its result is not one of fail() or undecided(): ${describeIssues(error)}`);
        yield ownResultOf(data);
      }
    },
  };
}
