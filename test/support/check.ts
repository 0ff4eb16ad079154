// Tests a check on real pages in Chromium, so that capture is tested with it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { collect } from '../../src/drivers/web/collect.js';
import { openTab, setViewport } from '../../src/drivers/web/tab.js';
import { visit } from '../../src/drivers/web/visit.js';
import { writeAtomic } from '../../src/io/write.js';
import { examineStep } from '../../src/workflows/run/examine-step.js';
import { blankStep } from '../../src/workflows/run/plan-steps.js';
import { DESKTOP, sharedBrowser, testSettings } from './browser.js';
import { page, startSite } from './site.js';

// A new tab costs more than all the rest of a row, so rows take turns with a few.
const idleTabs = [];

async function borrowTab(url, viewport) {
  const tab =
    idleTabs.pop() ?? (await openTab(await sharedBrowser(), { url, viewport, settings: testSettings() }));
  if (tab.viewport !== viewport) await setViewport(tab, viewport);
  for (const log of [tab.traffic.console, tab.traffic.network, tab.notes]) log.length = 0;
  return tab;
}

/** Runs `checks` on a row's page, and calls `inspect` with the report while the page is open. */
export async function examineRow(checks, row, inspect) {
  const { html, document = page(html, row), routes, viewport = DESKTOP } = row;
  const site = await startSite({ '/': document, ...routes });
  const dir = mkdtempSync(join(tmpdir(), 'uxray-test-'));
  const tab = await borrowTab(site.url(), viewport);
  try {
    const step = blankStep({ url: site.url(), route: '/' }, viewport, (name) => name);
    step.probed = true;
    await visit(tab, step, site.url());
    const wanted = { aria: false, traffic: true, axe: checks.some(({ needs }) => needs.includes('axe')) };
    const { evidence, answer } = await collect(
      tab,
      step,
      (path, png) => writeAtomic(join(dir, path), png),
      wanted,
    );
    const examiner = { checks, policy: { checks: {}, ignore: [] }, date: '2026-01-01' };
    await inspect(await examineStep(dir, evidence, examiner, answer), tab, dir);
  } finally {
    idleTabs.push(tab);
    site.close();
    rmSync(dir, { recursive: true, force: true });
  }
}

function isTarget(tab, { selector, frames }, target) {
  const frame = frames.reduce((outer, inner) => outer.frameLocator(inner), tab.page);
  return frame.locator(selector).evaluate((element, css) => element.matches(css), target);
}

/** An observation in the shape of a row's `found` entry. `target` is the first expected one that it matches. */
async function asFound(tab, { occurrence, rule, summary, cause, locator }, targets) {
  const hits = await Promise.all(
    targets.map((target) => occurrence.selector && isTarget(tab, occurrence, target)),
  );
  const target = targets[hits.indexOf(true)] ?? occurrence.selector;
  return {
    ...occurrence.measured,
    target,
    id: rule.id,
    severity: rule.severity,
    wcag: rule.wcag,
    summary,
    cause,
    locator,
  };
}

/**
 * A row is the HTML inside `<main>`, or `{ html | document, head, root, routes, viewport }`.
 * - `defects` rows list all that is `found`: a `target` selector, and any of `id`, `severity`, `wcag`,
 *   `summary`, `cause`, `locator` and the measured values. `found: '#a'` is short for one target.
 * - `questions` rows must end undecided, and `fine` rows with nothing to say.
 *
 * `checks` is one check, or several whose results together are judged.
 */
export function testCheck(checks, { defects = {}, questions = {}, fine = {} }) {
  const all = [checks].flat();
  const rowsOf = (rows, kind, judge) => {
    for (const [name, given] of Object.entries(rows)) {
      const row = typeof given === 'string' ? { html: given } : given;
      test.concurrent(`${kind}: ${name}`, ({ expect }) =>
        examineRow(all, row, async (report, tab) => {
          expect(report.gaps.filter((gap) => gap.kind !== 'undecided')).toEqual([]);
          await judge(expect, report, row, tab);
        }));
    }
  };
  const summariesOf = ({ observations }) =>
    observations.map(({ locator, summary }) => `${locator}: ${summary}`);

  describe(all[0].id, () => {
    rowsOf(defects, 'finds', async (expect, { observations }, row, tab) => {
      const expected = [row.found].flat().map((item) => (typeof item === 'string' ? { target: item } : item));
      const targets = expected.flatMap(({ target }) => target ?? []);
      const found = await Promise.all(observations.map((item) => asFound(tab, item, targets)));
      const place = ({ target }) => targets.indexOf(target);
      expect(found.sort((a, b) => place(a) - place(b))).toMatchObject(
        expected.sort((a, b) => place(a) - place(b)),
      );
    });
    rowsOf(questions, 'asks', (expect, report) => {
      expect(summariesOf(report)).toEqual([]);
      expect(report.outcomes[all[0].id]).toBe('undecided');
    });
    rowsOf(fine, 'leaves', (expect, report) => {
      expect(summariesOf(report)).toEqual([]);
      expect(report.gaps).toEqual([]);
    });
  });
}
