import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { evaluate } from '../../src/workflows/evaluate.js';
import { verify } from '../../src/workflows/verify.js';
import { element, fakeMac } from '../support/ios.js';

const CRITERIA = `<visual_criteria>
  <criterion id="clean" weight="1" judge="none">No raw values. <assert kind="no-finding" check="leaked-value"/></criterion>
  <criterion id="tabs" weight="1" judge="none">Both tabs show. <assert kind="in-view" selector="[role=tab]" min="2"/></criterion>
  <criterion id="ink" weight="1" judge="none" screen="shelf">Dark. <assert kind="contrast" selector="div" min="3"/></criterion>
  <criterion id="gone" weight="1" screen="Fines">Clear.</criterion>
</visual_criteria>`;

async function verifyOn(scenario) {
  const { cwd, env, ios } = await fakeMac(scenario);
  writeFileSync(join(cwd, 'epic.md'), CRITERIA);
  return { cwd, ...(await verify({ cwd, env, ios, simulator: true, criteria: 'epic.md' })) };
}

describe.skipIf(process.platform === 'win32')('on the simulator', () => {
  test('boxes and labels are measured, and styles are not guessed', async () => {
    const title = (text) => [element('StaticText', text, [16, 60, 200, 40])];
    const { verdict, runDir, cwd } = await verifyOn({
      screens: { Shelf: title('Shelf'), Loans: title('Due in NaN days') },
    });
    expect(verdict).toMatchObject({
      decision: 'REJECT',
      scores: [{ earned: 0, graded: true }, { earned: 1 }, { graded: false }, { earned: 0, graded: true }],
      findings: [
        { screen: 'Loans', text: expect.stringMatching(/NaN.*see clean\/Loans.png/) },
        { screen: 'Fines', text: 'The app has no tab "Fines". It has Shelf, Loans.' },
      ],
    });
    expect((await evaluate(runDir, { cwd })).findings.map(({ checkId }) => checkId)).toEqual([
      'leaked-value',
    ]);
  });

  test('a simulator that does not boot is N/A', async () => {
    const { verdict } = await verifyOn({ boot: { status: 1, stderr: 'The runtime is unavailable' } });
    expect(verdict).toEqual({
      decision: 'N/A',
      reason: expect.stringContaining('The runtime is unavailable'),
    });
  });
});
