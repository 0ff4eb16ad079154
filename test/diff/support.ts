// Compares a real page with itself after an edit, through the engine and in one shared tab.
import { join } from 'node:path';
import { collect } from '../../src/drivers/web/collect.js';
import { settle } from '../../src/drivers/web/settle.js';
import { writeAtomic } from '../../src/io/write.js';
import { regressionCheck } from '../../src/workflows/baseline/regression-check.js';
import { examineStep } from '../../src/workflows/run/examine-step.js';
import { blankStep } from '../../src/workflows/run/plan-steps.js';

async function capture(tab, dir) {
  await settle(tab);
  const step = blankStep({ url: tab.page.url(), route: '/' }, tab.viewport, (name) => name);
  const save = (path, png) => writeAtomic(join(dir, path), png);
  return collect(tab, step, save, { aria: false, traffic: false, axe: false });
}

/** Takes the tab's page as the baseline. The result reloads it, applies `{ css, js }` and lists the findings. */
export async function baselineIn(tab, dir) {
  const [before, after] = [join(dir, 'before'), join(dir, 'after')];
  const { snapshot, step } = (await capture(tab, before)).evidence;
  const baseline = { snapshot, screenshots: step.screenshots };

  return async ({ css, js, floor = 'medium' }) => {
    await tab.page.reload();
    if (css) await tab.page.addStyleTag({ content: css });
    if (js) await tab.page.evaluate(`{ const $ = (css) => document.querySelector(css); ${js}; } 0`);
    const { evidence, answer } = await capture(tab, after);
    const examiner = {
      checks: [regressionCheck(floor)],
      policy: { checks: {}, ignore: [] },
      date: '2026-01-01',
    };
    const report = await examineStep(after, { ...evidence, baseline }, examiner, answer, before);
    if (report.gaps.length > 0) throw new Error(report.gaps[0].note);
    return Promise.all(
      report.observations.map(async ({ occurrence, rule, summary, fingerprint, cause }) => ({
        at: await tab.page
          .locator(occurrence.selector)
          .evaluate((el) => el.id || el.className || el.localName),
        kind: rule.id.replace('regression-', ''),
        severity: rule.severity,
        summary,
        fingerprint,
        cause,
      })),
    );
  };
}
