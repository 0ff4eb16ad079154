// Tests the checks of a flow by playing a few real actions in Chromium, so that the recorder is tested with them.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { PLAIN_CONDITIONS } from '../../src/core/persona.js';
import { NO_EFFORT } from '../../src/core/walk.js';
import { openTabFor } from '../../src/drivers/web/journey/conditions.js';
import { injectFault } from '../../src/drivers/web/journey/faults.js';
import { watchCauses } from '../../src/drivers/web/journey/observe.js';
import { navigate } from '../../src/drivers/web/navigate.js';
import { takeTraffic } from '../../src/drivers/web/traffic.js';
import { readEvidence } from '../../src/store/evidence.js';
import { blankStep } from '../../src/workflows/run/plan-steps.js';
import { auditStep } from '../../src/workflows/walk/audit-step.js';
import { sharedBrowser, testSettings } from './browser.js';
import { page, startSite } from './site.js';

const VIEWPORT = { width: 640, height: 480 };

export const click = (target) => ({ kind: 'click', target });
export const fill = (target, value) => ({ kind: 'fill', target, value });
export const press = (key) => ({ kind: 'press', key });

/** A route that answers with `status`, after `delayMs`. */
export const api =
  (status, delayMs = 0) =>
  (_request, response) =>
    setTimeout(() => response.writeHead(status, { 'content-type': 'application/json' }).end('{}'), delayMs);

// A new tab costs more than all the rest of a row, so rows that need no set-up of their own take turns with a few.
const idleTabs = [];

/** Plays a row's steps, and resolves with each step's report and interaction, and with what reached the server. */
export async function walkRow(checks, row) {
  const { html, document = page(html, row), routes, steps = [click('Go')], tags = [], fault } = row;
  const site = await startSite({ '/': document, ...routes });
  const runDir = mkdtempSync(join(tmpdir(), 'uxray-test-'));
  const [browser, settings] = [await sharedBrowser(), testSettings(row.settings)];
  const conditions = { ...PLAIN_CONDITIONS, ...row.conditions };
  const isShared = !row.conditions && !row.settings;
  const tab =
    (isShared && idleTabs.pop()) ||
    (await openTabFor(browser, { url: site.url(), viewport: VIEWPORT, settings, conditions }));
  let undo = async () => {};
  try {
    const written = steps.map((action, line) => ({
      text: Object.values(action).join(' '),
      actions: [action],
      line,
    }));
    const journey = {
      id: 'trip',
      name: 'Trip',
      tags,
      file: 'trip.yaml',
      stepCount: steps.length,
      before: [],
      steps: written,
    };
    const player = { tab, journey, conditions, baseUrl: site.url(), variables: { env: {}, unique: 'x' } };
    const walk = { id: 'trip', journey, persona: { conditions } };
    const context = {
      browser,
      settings,
      runDir,
      examiner: { checks, policy: { checks: {}, ignore: [] }, date: '2026-01-01' },
    };
    await watchCauses(tab);
    await navigate(tab, site.url());
    takeTraffic(tab.traffic);
    if (fault) undo = await injectFault(tab, fault);
    const played = [];
    for (const [index, one] of written.entries()) {
      const [{ kind, target, key }] = one.actions;
      const step = {
        ...blankStep({ url: site.url(), route: '/' }, tab.viewport, () => `step-${index}`),
        index,
        action: { kind, target: target ?? key },
        play: { walk: walk.id, text: one.text, status: 'skip', durationMs: 0, effort: NO_EFFORT },
      };
      const history = { walk, earlier: played.map((audited) => audited.step) };
      const audited = await auditStep(
        context,
        { player, site: { urlOf: String }, history, written: one },
        step,
      );
      const { interaction } = await readEvidence(runDir, step);
      played.push({ ...audited, interaction });
    }
    return { played, requests: site.requests };
  } finally {
    await undo();
    if (isShared) idleTabs.push(tab);
    else await tab.close();
    site.close();
    rmSync(runDir, { recursive: true, force: true });
  }
}

/**
 * A row is the HTML inside `<main>`, or `{ html | document, head, routes, steps, conditions, settings, fault, tags }`.
 * Its steps are one click on "Go", unless it says otherwise.
 * - `defects` rows list all that is `found`: an `id`, and any of `selector`, `locator`, `severity`, `summary`, `step`
 *   and the measured values. `found: 'dead-end'` is short for one id.
 * - `questions` rows must leave a check undecided, and `fine` rows must pass with nothing to say.
 */
export function testWalks(name, checks, { defects = {}, questions = {}, fine = {} }) {
  const rowsOf = (rows, kind, judge) => {
    for (const [title, given] of Object.entries(rows)) {
      const row = typeof given === 'string' ? { html: given } : given;
      test.concurrent(`${kind}: ${title}`, async ({ expect }) => {
        const { played } = await walkRow(checks, row);
        expect(played.flatMap(({ step }) => step.blocker ?? [])).toEqual([]);
        const found = played
          .flatMap(({ report }) => report.observations)
          .map(({ rule: { id, severity }, occurrence: { measured, selector, step }, summary, locator }) => ({
            ...measured,
            id,
            severity,
            selector,
            step,
            summary,
            locator,
          }));
        judge(
          expect,
          { found, gaps: played.flatMap(({ report }) => report.gaps.map(({ kind }) => kind)) },
          row,
        );
      });
    }
  };
  describe(name, () => {
    rowsOf(defects, 'finds', (expect, result, { found }) =>
      expect(result).toMatchObject({
        found: [found].flat().map((item) => (typeof item === 'string' ? { id: item } : item)),
        gaps: [],
      }),
    );
    rowsOf(questions, 'asks', (expect, result) => expect(result).toEqual({ found: [], gaps: ['undecided'] }));
    rowsOf(fine, 'leaves', (expect, result) => expect(result).toEqual({ found: [], gaps: [] }));
  });
}
