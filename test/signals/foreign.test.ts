import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseAria } from '../../src/facts/aria.js';
import { ariaContentOf } from '../../src/facts/aria-names.js';
import { examineForeign } from '../../src/workflows/run/examine-foreign.js';
import { capturePage } from '../support/browser.js';
import { tempDir } from '../support/files.js';
import { blank, NO_POLICY, screen, step } from './support.js';

const foundIn = async (steps, policy = NO_POLICY) =>
  (await examineForeign(steps, policy)).findings
    .map(({ checkId, locator, occurrences }) => `${checkId} ${locator} @${occurrences.map((at) => at.step)}`)
    .sort();

const ICON = '<svg width="16" height="16"><circle r="8"/></svg>';
const PAGE = `<nav aria-label="Top: shop"><a href="/"><img alt="Home" width="20" height="20"></a><a href="/cart?n=2">${ICON}</a></nav>
  <main><h1>Plants</h1><a href="/fern"><h2>Fern</h2><p>Likes shade</p></a><h4>Care</h4>
    <button>${ICON}</button><button>Say "hi": {now</button><button>${ICON} Save</button><a href="/x">/path/</a>
    <label>Name <input placeholder="Ada"></label><input value="typed"><textarea aria-label="Mail">Dear {{name}}</textarea>
    <p>${ICON} In stock</p><p>Total: <b>$NaN</b></p><p>The call returns <code>null</code> when it fails.</p>
    <table><tr><th>Option<th>Default<tr><td>size<td>null</table>
    <div aria-hidden="true"><button>${ICON}</button><p>undefined</p></div>
    <div role="dialog" aria-label="Offer"><h6>Spring sale</h6></div></main>`;

describe('ARIA snapshots', () => {
  test('give the same findings in each form that Playwright writes', async () => {
    const { tab } = await capturePage(PAGE);
    const [plain, withRefs] = [await tab.page.ariaSnapshot(), await tab.page.ariaSnapshot({ mode: 'ai' })];
    const forms = [
      plain,
      withRefs,
      `### Ran code\n\`\`\`js\nawait page.goto('/');\n\`\`\`\n\n### Page\n- Page URL: http://localhost/\n- Page Snapshot:\n\`\`\`yaml\n${withRefs}\n\`\`\`\n`,
      `# Step 1\r\n\r\nThe page after loading:\r\n- Page Title: Plants\r\n${plain.replaceAll('\n', '\r\n')}`,
    ];
    for (const aria of forms) {
      expect(await foundIn([step(0, { aria })])).toEqual([
        'leaked-value main > text "$NaN" @0',
        'trace-heading-order main > heading "Care" @0',
        'trace-unnamed-control main > button @0',
        'trace-unnamed-control main > textbox @0',
        'trace-unnamed-control navigation "Top: shop" > link to "cart" @0',
      ]);
    }
  });

  test('an unnamed image counts unless it is an icon, and the config is obeyed', async () => {
    const steps = [
      step(0, { aria: '- main:\n  - heading "Fern" [level=1]\n  - img\n  - button\n- img [box=0,0,16,16]' }),
    ];
    expect(await foundIn(steps)).toEqual([
      'trace-unnamed-control main > button @0',
      'trace-unnamed-image main > img @0',
    ]);
    const policy = {
      checks: { 'trace-unnamed-image': 'off' },
      ignore: [{ locator: 'main > button', reason: 'Known' }],
    };
    expect(await foundIn(steps, policy)).toEqual([]);
  });

  test('a part of a snapshot is not judged', async () => {
    for (const aria of [
      '- button:\n  - img "Sa',
      '- <changed> button [ref=e2]',
      'A page with a form.',
      '```yaml\n- button',
    ]) {
      const { findings, notJudged, warnings } = await examineForeign([step(4, { aria })], NO_POLICY);
      expect(findings).toEqual([]);
      expect(warnings).toEqual(['The snapshot of step 4 is not a whole ARIA snapshot.']);
      expect(notJudged).toContainEqual(expect.stringMatching(/^Step 4: No ARIA snapshot/));
    }
  });

  test('refs and focus are no content, but states are', () => {
    const contentOf = (text) => ariaContentOf(parseAria(text));
    expect(contentOf('- button "Go" [active] [ref=e9]')).toBe(contentOf('- button "Go" [ref=e1]'));
    expect(contentOf('- button "Go" [pressed]')).not.toBe(contentOf('- button "Go"'));
  });
});

describe('steps', () => {
  async function pictures() {
    const dir = tempDir({
      a: await screen(5),
      same: await screen(5),
      b: await screen(9),
      blank: await blank(),
    });
    return (name, aria = '- button "Save"') => ({ screenshot: join(dir, name), aria });
  }

  test('an action that changed nothing', async () => {
    const shows = await pictures();
    const after = (fields, ...later) =>
      foundIn([
        step(0, shows('a')),
        step(1, { action: 'Click', target: 'Save', ...shows('same'), ...fields }),
        ...later,
      ]);

    expect(await after({})).toEqual(['no-visible-result click save @1']);
    expect(await after({}, step(2, { action: 'click', ...shows('b') }))).toEqual([
      'no-visible-result click save @1',
    ]);
    expect(await after({ outcome: 'fail' })).toEqual(['step-failed click save @1']);
    const fine = [
      { action: 'verify' },
      { action: 'fill' },
      { target: 'Email field' },
      { target: 'Download invoice' },
      { aria: undefined },
      shows('a'),
      shows('b'),
      shows('same', '- button "Save" [disabled]'),
    ];
    for (const fields of fine) expect(await after(fields), JSON.stringify(fields)).toEqual([]);
    // The snapshot dated from before the click, and the result lies below the fold.
    expect(await after({}, step(2, shows('same', '- status: Saved')))).toEqual([]);
  });

  test('a blank screen, unless the page was only late', async () => {
    const shows = await pictures();
    const opened = step(0, { action: 'navigate', target: 'http://localhost/cart', ...shows('blank') });
    expect(await foundIn([opened, step(1, shows('blank'))])).toEqual(['blank-page /cart @0,1']);
    expect(await foundIn([opened, step(1, shows('a'))])).toEqual([]);
    expect(await foundIn([{ ...opened, target: 'about:blank' }])).toEqual([]);
    expect(await foundIn([{ ...opened, outcome: 'skip' }])).toEqual([]);
  });

  test('a cumulative console gives each message once, without noise', async () => {
    const first = [
      'Total messages: 4 (Errors: 3, Warnings: 1)',
      '[  12ms] [ERROR] Failed to load resource: the server responded with a status of 500 () @ http://localhost/api/cart:0',
      '[ERROR] Failed to load resource: the server responded with a status of 404 () @ http://localhost/favicon.ico:0',
      '[vite] server connection lost',
      '[LOG] ready',
    ];
    const second = [...first, 'TypeError: cart is undefined', '[WARNING] Slow image'];
    expect(
      await foundIn([
        step(2, { console: second }),
        step(0, { console: first }),
        step(1, { console: second }),
      ]),
    ).toEqual([
      'error-http-5xx Failed to load resource: the server responded with a status of # () @ cart @0',
      'error-uncaught-exception TypeError: cart is undefined @1',
      'trace-console-warning Slow image @1',
    ]);
  });
});
