import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { audit } from '../../../src/workflows/audit.js';
import { evaluateRun } from '../../../src/workflows/evaluate/own-run.js';
import { rules } from '../../../src/workflows/rules.js';
import { page, startSite } from '../../support/site.js';

// For axe and for uxray's own checks: a failure of level A, and one of good practice or level AAA.
const HTML = page(`<h3>Skipped</h3><p><button></button></p><form><input placeholder="Name"></form>
  <p>For our opening times, <a href="/times">click here</a>.</p><p><a href="/partners" target="_blank">Partners</a></p>`);
const WITHIN = ['axe-button-name', 'placeholder-label'];
const BEYOND = ['ambiguous-link', 'axe-heading-order', 'unannounced-window'];

const cwd = mkdtempSync(join(tmpdir(), 'uxray-preset-'));
const options = { cwd, config: false, probes: false, viewports: ['1280x800'] };
const idsOf = (findings) => findings.map(({ checkId }) => checkId).sort();
const site = await startSite({ '/': HTML });

afterAll(() => {
  site.close();
  rmSync(cwd, { recursive: true, force: true });
});

test('keeps to A and AA, and a baseline does not take the rest for fixed', async () => {
  const full = await audit([site.url()], { ...options, out: join(cwd, 'full') });
  expect(idsOf(full.findings)).toEqual([...WITHIN, ...BEYOND].sort());
  const kept = await audit([site.url()], {
    ...options,
    preset: 'wcag-aa',
    baseline: full.runDir,
    out: join(cwd, 'kept'),
  });
  expect(idsOf(kept.findings)).toEqual(WITHIN);
  expect(kept.baseline.fixed).toEqual([]);
  expect(idsOf(kept.baseline.unconfirmed)).toEqual(BEYOND);

  const named = await evaluateRun(kept.runDir, { cwd, config: false, checks: { 'axe-heading-order': 'on' } });
  expect(idsOf(named.findings)).toEqual([...WITHIN, 'axe-heading-order'].sort());
});

test('lists the rules that it leaves out as off', async () => {
  const listed = await rules({ cwd, config: false, preset: 'wcag-aa', checks: { 'tiny-text': 'on' } });
  const isOn = (id) => listed.find((rule) => rule.id === id).enabled;
  expect(['axe-heading-order', 'unannounced-window', 'long-lines'].filter(isOn)).toEqual([]);
  const kept = [
    ...WITHIN,
    'axe-violations',
    'axe-target-size',
    'tiny-text',
    'text-overlap',
    'model-low-contrast',
  ];
  expect(kept.filter(isOn)).toEqual(kept);
});
