// What the verdict does not cover.
import { groupBy, memoise } from '../../../core/collections.js';
import { describeIgnoreRule } from '../../ignore-rule.js';
import type { Screen } from '../data.js';
import { useReport } from './context.js';
import { Empty, Paged } from './parts.js';
import type { Report } from './report.js';
import { counted, placeName } from './words.js';

const ROWS_AT_ONCE = 20;
const PLACES_NAMED = 3;

interface Caveat {
  text: string;
  detail?: string;
}

function namesOf(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const more = distinct.length - PLACES_NAMED;
  return distinct.slice(0, PLACES_NAMED).join(', ') + (more > 0 ? `, and ${more} more` : '');
}

function picturesLeftOut({ leftOut: { overBudget, unreadable }, runId }: Report): Caveat[] {
  const tooMany = {
    text: `${counted(overBudget, 'picture')} did not fit in a file that can be mailed. Those of the worst findings came first.`,
    detail: `To see them all, run: uxray report ${runId} --images beside`,
  };
  const lost = { text: `${counted(unreadable, 'picture')} could not be read from the run’s folder.` };
  return [...(overBudget > 0 ? [tooMany] : []), ...(unreadable > 0 ? [lost] : [])];
}

export const caveatsOf = memoise((report: Report): [title: string, caveats: Caveat[]][] => {
  const { screens, notSeen, notes, ignored, expired, baseline, scores } = report;
  const placed = ({ note, screens: indexes }: Report['notes'][number]) => ({
    text: note,
    detail: namesOf(indexes.map((screen) => placeName(report.screenOf({ screen })))),
  });
  const blocked = ({ blocker, ...screen }: Screen) =>
    blocker ? { text: `${placeName(screen)}: ${blocker.note}`, detail: blocker.next } : [];
  const lines = (texts: readonly string[] = []) => texts.map((text) => ({ text }));
  const sections: [string, Caveat[]][] = [
    ['Could not be audited', screens.flatMap(blocked)],
    ['Not seen or not judged', notSeen.map(placed)],
    ['Not in the scores', lines(scores?.notJudged)],
    ['Pictures left out of this report', picturesLeftOut(report)],
    [
      'Ignored',
      Array.from(
        groupBy(ignored, ({ reason }) => reason),
        ([reason, all]) => ({
          text: `${counted(all.length, 'finding')}: ${reason}`,
          detail: namesOf(all.map(({ checkId, locator }) => `${checkId} on ${locator}`)),
        }),
      ),
    ],
    [
      'Expired ignore rules: renew or remove them',
      expired.map((rule) => ({
        text: `${rule.reason} (until ${rule.expires})`,
        detail: describeIgnoreRule(rule),
      })),
    ],
    [
      'Not found, but not fully checked again',
      (baseline?.unconfirmed ?? []).map(({ checkId, locator, pages }) => ({
        text: `${checkId} on ${locator}`,
        detail: namesOf(pages),
      })),
    ],
    ['New pages, with nothing to compare', lines(baseline?.newPages)],
    ['In the baseline, and not seen now', lines(baseline?.unseenPages)],
    ['Warnings about the baseline', lines(baseline?.warnings)],
    ['Notes', notes.map(placed)],
  ];
  return sections.filter(([, caveats]) => caveats.length > 0);
});

export function NotSeen() {
  const sections = caveatsOf(useReport());
  return (
    <>
      <div class="heading">
        <div>
          <h1 tabIndex={-1}>What was not seen</h1>
          <p>Undecided is never a pass. The verdict covers none of this.</p>
        </div>
      </div>
      {sections.length === 0 && (
        <Empty title="Nothing was left out">
          <p>Every page opened, and every check that applied could decide.</p>
        </Empty>
      )}
      {sections.map(([title, caveats]) => (
        <section key={title} class="card panel">
          <h2>{title}</h2>
          <Paged items={caveats} size={ROWS_AT_ONCE} class="rows">
            {({ text, detail }, index) => (
              <li key={index}>
                {text}
                {detail && <small>{detail}</small>}
              </li>
            )}
          </Paged>
        </section>
      ))}
    </>
  );
}
