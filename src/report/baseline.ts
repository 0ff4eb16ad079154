// Baselines in a terminal: a run beside one, and what the `baseline` commands did.
import type { Acceptance, BaselineSummary, Comparison, GoneFinding, Pruning } from '../core/baseline.js';
import { groupBy } from '../core/collections.js';
import type { Finding } from '../core/finding.js';
import { plural } from '../core/text.js';
import { type View, writeFindings } from './findings.js';
import { asItems, writeList } from './lists.js';
import { createWriter, type Span, shortPath, type Terminal } from './terminal.js';

const goneItem = ({ checkId, locator, pages: [first, ...more] }: GoneFinding): Span[] => [
  `${checkId} on `,
  ['cyan', locator],
  ['dim', ` (${first}${more.length > 0 ? `, and ${more.length} more` : ''})`],
];

/** New findings in full, then the known ones folded into a line for each rule. */
export function writeCompared(view: View, findings: readonly Finding[], baseline: Comparison): void {
  const byStatus = groupBy(findings, ({ status }) => status);
  const known = byStatus.get('known') ?? [];
  writeFindings(view, byStatus.get('new') ?? []);
  if (view.verbose && known.length > 0) {
    view.out.heading('Known from the baseline');
    writeFindings(view, known);
  } else {
    const rules = Array.from(groupBy(known, ({ checkId }) => checkId).values(), (group): Span[] => [
      group[0].rule,
      ['dim', ` (${group[0].checkId}, ${plural(group.length, 'finding')})`],
    ]);
    writeList(view, 'Known from the baseline', rules);
  }
  writeList(view, 'Fixed', baseline.fixed.map(goneItem));
  writeList(view, 'Not found, but not fully checked again', baseline.unconfirmed.map(goneItem), 3);
  writeList(view, 'New pages, with nothing to compare', asItems(baseline.newPages));
  writeList(view, 'In the baseline, and not seen now', asItems(baseline.unseenPages), 3);
  writeList(view, 'Warnings', asItems(baseline.warnings));
}

export function describeComparison({ name, counts }: Comparison): Span[] {
  return [
    `${name}: `,
    [counts.new > 0 ? ['bold', 'red'] : 'green', `${counts.new} new`],
    `, ${counts.known} known, ${counts.fixed} fixed`,
  ];
}

export function comparisonDocument({
  name,
  noiseFloor,
  counts,
  fixed,
  unconfirmed,
  newPages,
  unseenPages,
  warnings,
}: Comparison) {
  return {
    name,
    noise_floor: noiseFloor,
    counts,
    fixed,
    unconfirmed,
    new_pages: newPages,
    unseen_pages: unseenPages,
    warnings,
  };
}

export function renderAcceptance(result: Acceptance, terminal: Terminal): string {
  const { added, updated, unchanged, kept, leftOut } = result;
  const out = createWriter(terminal);
  const view = { out, verbose: true };
  writeList(view, 'Added', asItems(added));
  writeList(view, 'Updated', asItems(updated));
  writeList(
    view,
    'Not accepted',
    leftOut.map(({ page, reason }) => [page, ['dim', ` (${reason})`]]),
  );
  out.gap();
  out.field('Run', shortPath(result.runDir, terminal.cwd));
  out.field(
    'Pages',
    `${added.length} added, ${updated.length} updated, ${unchanged.length} unchanged`,
    kept.length > 0 ? `, ${kept.length} more kept as they were` : '',
  );
  out.field('Baseline', `${result.name}, in ${shortPath(result.dir, terminal.cwd)}`);
  if (result.isGitIgnored)
    out.field('Warning', 'git ignores that folder. To share it, take .uxray out of .gitignore.');
  if (added.length + updated.length > 0)
    out.field('Next', `Commit it, and audit with --baseline ${result.name}.`);
  return out.text();
}

export function renderPruning(
  { name, dir, runDir, removed, kept, dryRun }: Pruning,
  terminal: Terminal,
): string {
  const out = createWriter(terminal);
  writeList({ out, verbose: true }, dryRun ? 'Would be removed' : 'Removed', asItems(removed));
  out.gap();
  if (runDir) out.field('Run', shortPath(runDir, terminal.cwd));
  out.field('Pages', `${removed.length} ${dryRun ? 'to remove' : 'removed'}, ${kept.length} kept`);
  out.field('Baseline', `${name}, in ${shortPath(dir, terminal.cwd)}`);
  return out.text();
}

export function renderBaselines(
  baselines: readonly BaselineSummary[],
  terminal: Terminal,
  verbose = false,
): string {
  if (baselines.length === 0)
    return 'There is no baseline. "uxray baseline accept" makes one from the newest run.';
  const out = createWriter(terminal);
  for (const { name, pages, knownFindings, takenWith, problem } of baselines) {
    const about = `${plural(pages.length, 'page')}, ${plural(knownFindings, 'known finding')}, ${takenWith.join(' and ')}`;
    writeList(
      { out, verbose },
      problem ? name : `${name}: ${about}`,
      problem ? [[['red', problem]]] : asItems(pages),
    );
  }
  return out.text();
}

export const changeDocument = ({ runDir, ...rest }: Acceptance | Pruning) =>
  Object.fromEntries(Object.entries({ ...rest, runDir }).map(snakeCased));

export const baselinesDocument = (baselines: readonly BaselineSummary[]) => ({
  baselines: baselines.map((baseline) => Object.fromEntries(Object.entries(baseline).map(snakeCased))),
});

function snakeCased([key, value]: [string, unknown]): [string, unknown] {
  return [key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`), value];
}
