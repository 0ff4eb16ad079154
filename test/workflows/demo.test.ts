import { expect, test } from 'vitest';
import { demo } from '../../src/workflows/demo.js';
import { tempDir } from '../support/files.js';
import { serve } from '../support/site.js';

const configOf = (appUrl) => `
webServer: { command: exit 1, url: "${appUrl}" }
storageState: missing.json
headers: { Authorization: "Bearer \${UNSET_TOKEN}" }
waitFor: "#never"
mocks: [{ url: /css/shop.css, status: 500 }]
checks: { axe-button-name: off }
`;

test("finds the shop's defects and nothing else, whatever the config says of the user's app", async () => {
  const app = await serve({ '/': (_, response) => response.writeHead(503).end() });
  const { findings, scores } = await demo({ cwd: tempDir({ 'uxray.config.yaml': configOf(app.url()) }) });
  expect(findings.map(({ checkId }) => checkId).sort()).toEqual([
    'axe-button-name',
    'axe-color-contrast',
    'broken-image',
    'covered-content',
    'error-uncaught-exception',
    'keyboard-unreachable',
    'leaked-value',
    'mismatched-tone',
    'mouse-only-control',
    'no-visible-result',
    'sideways-scroll',
    'silent-failure',
    'truncated-label',
  ]);
  const [newbie, expert, keyboard] = scores.personas.map(({ score }) => score);
  expect(expert).toBeGreaterThan(newbie);
  expect(newbie).toBeGreaterThan(40);
  expect(keyboard).toBeLessThanOrEqual(40);
});
