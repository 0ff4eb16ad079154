// What the findings do not cover: blocked pages, gaps, things that happened on the way, ignore rules.
import { groupBy } from '../core/collections.js';
import type { AuditResult } from '../core/evaluation.js';
import type { Step } from '../core/run.js';
import { plural } from '../core/text.js';
import type { View } from './findings.js';
import { describeIgnoreRule } from './ignore-rule.js';
import { writeList } from './lists.js';
import { describePlaces, placeOf } from './places.js';
import type { Span } from './terminal.js';

const NOTES_SHOWN = 3;

export function writeCaveats(view: View, { run, notSeen, ignored, expired }: AuditResult): void {
  const stepsByName = new Map(run.steps.map((step) => [step.name, step]));
  const at = (steps: readonly Step[]): Span => {
    const places = describePlaces(steps.map(placeOf), view.pagesDir, view.verbose ? steps.length : 1);
    return ['dim', places && ` (${places})`];
  };

  writeBlocked(view, run.steps);
  writeList(
    view,
    'Not seen or not judged',
    notSeen.map(({ note, steps }) => [note, at(steps.flatMap((name) => stepsByName.get(name) ?? []))]),
  );

  const notes = run.steps.flatMap((step) => step.notes.map((note) => ({ note, step })));
  const noteItems = Array.from(
    groupBy(notes, ({ note }) => note),
    ([note, all]) => [note, at(all.map(({ step }) => step))],
  );
  writeList(view, 'Notes', noteItems, NOTES_SHOWN);

  const ignoredItems = Array.from(
    groupBy(ignored, ({ reason }) => reason),
    ([reason, all]): Span[] => {
      const names = all.map(({ checkId, locator }) => (view.verbose ? `${checkId} on ${locator}` : checkId));
      return [`${plural(all.length, 'finding')}: ${reason}`, ['dim', ` (${[...new Set(names)].join(', ')})`]];
    },
  );
  writeList(view, 'Ignored', ignoredItems);
  writeList(
    view,
    'Expired ignore rules: renew or remove them',
    expired.map((rule) => [`${describeIgnoreRule(rule)}, until ${rule.expires}: ${rule.reason}`]),
  );
}

/** Never cut short: each of these fails the run. Pages with the same remedy share it. */
function writeBlocked({ out, pagesDir }: View, steps: readonly Step[]): void {
  const blocked = steps.filter(({ outcome }) => outcome === 'blocked');
  if (blocked.length > 0) out.heading('Could not be audited', ['bold', 'red']);
  for (const [next, sameRemedy] of groupBy(blocked, ({ blocker }) => blocker?.next)) {
    for (const same of groupBy(sameRemedy, ({ url, blocker }) => `${url}\n${blocker?.note}`).values()) {
      out.line(2, [['cyan', describePlaces(same.map(placeOf), pagesDir, 1)]]);
      if (same[0].blocker) out.line(4, [same[0].blocker.note]);
    }
    if (next) out.line(2, [next], [['bold', 'green'], 'Next: ']);
    out.gap();
  }
}
