// The pages that were found and not audited, as the gaps of a run.
import { groupBy } from '../../core/collections.js';
import { type Gap, UNREACHED } from '../../core/run.js';
import { plural, truncate } from '../../core/text.js';
import { redactPatterns } from '../../drivers/web/secrets.js';

const EXAMPLES = 3;
const MAX_EXAMPLE_LENGTH = 100;
const BROKEN_LINKS_TOLD = 50;

/** By the kind of gap: why, and what brings the pages in. */
const REASONS = {
  [UNREACHED]: ['whose links could not be read', 'Pages that only they lead to are missing.'],
  'max-pages': ['beyond the page limit', 'Raise --max-pages to audit more.'],
  'sign-in': ['behind a sign-in', 'Sign in with `uxray login`, and pass --storage-state.'],
  robots: ['that robots.txt does not allow', 'If the site is yours, pass --ignore-robots.'],
  unsafe: ['that may sign out or change data', 'Name one as a target to audit it.'],
  endless: ['of a calendar, filter or list that seems endless', 'Pass --include to audit them.'],
  sample: ['like others in the sample', ''],
  excluded: ['by --include or --exclude', ''],
  'other-origin': ['that led to another origin', ''],
  download: ['that led to a file', ''],
} as const;

export type Reason = keyof typeof REASONS;

export interface LeftOut {
  /** `name` is the page's route, which is the same on every host and in every shard. */
  add(key: string, name: string, reason: Reason): void;
  /** For a page that is audited after all. */
  forget(key: string): void;
  broken(route: string, status: number, linkedFrom: string): void;
  note(gap: Gap): void;
  gaps(): Gap[];
}

const shown = (name: string): string => truncate(redactPatterns(name), MAX_EXAMPLE_LENGTH);

function examplesOf(names: readonly string[]): string {
  const more = names.length - EXAMPLES;
  return names.slice(0, EXAMPLES).map(shown).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export function createLeftOut(): LeftOut {
  const pages = new Map<string, { name: string; reason: Reason }>();
  const broken: { route: string; note: string }[] = [];
  const notes: Gap[] = [];

  function brokenGaps(): Gap[] {
    const rest = broken.slice(BROKEN_LINKS_TOLD).map(({ route }) => route);
    return [
      ...broken.slice(0, BROKEN_LINKS_TOLD).map(({ note }) => note),
      ...(rest.length > 0 ? [`${plural(rest.length, 'more broken link')}: ${examplesOf(rest)}.`] : []),
    ].map((note) => ({ kind: 'broken-link', note }));
  }

  return {
    add: (key, name, reason) => void pages.set(key, { name, reason }),
    forget: (key) => void pages.delete(key),
    broken(route, status, linkedFrom) {
      const note = `Broken link on ${shown(linkedFrom)}: ${shown(route)} answered with HTTP status ${status}.`;
      broken.push({ route, note });
    },
    note: (gap) => void notes.push({ ...gap, note: redactPatterns(gap.note) }),
    gaps() {
      const byReason = groupBy(pages.values(), ({ reason }): string => reason);
      const counted = Object.entries(REASONS).flatMap(([kind, [why, next]]) => {
        const names = byReason.get(kind)?.map(({ name }) => name);
        if (!names) return [];
        const what = plural(names.length, 'address', 'addresses');
        return {
          kind,
          note: `${kind === UNREACHED ? 'Met' : 'Left out'} ${what} ${why}: ${examplesOf(names)}. ${next}`.trim(),
        };
      });
      // A terminal shows only the first few gaps, and a limit that was reached matters most.
      const [first, rest] = [counted.filter(isLimit), counted.filter((gap) => !isLimit(gap))];
      return [...first, ...notes, ...brokenGaps(), ...rest];
    },
  };
}

const isLimit = ({ kind }: Gap): boolean => [UNREACHED, 'max-pages', 'robots'].includes(kind);
