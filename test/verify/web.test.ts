import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { verify } from '../../src/workflows/verify.js';
import { svg } from '../support/audit.js';
import { browsers } from '../support/browser.js';
import { readJson, tempDir } from '../support/files.js';
import { fakeModel } from '../support/judge.js';
import { page, serve, startSite } from '../support/site.js';

const block = (...criteria) => `<visual_criteria>${criteria.join('\n')}</visual_criteria>`;
const contrast = (selector, min = 4.5) => `kind="contrast" selector="${selector}" min="${min}"`;
const inView = (selector, min) => `kind="in-view" selector="${selector}" min="${min}"`;
const onlyOn = (selector, color) => `kind="color-only" selector="${selector}" color="${color}"`;
const noFinding = (check) => `kind="no-finding" check="${check}"`;

const TEXT = page(
  `<p id="grey" style="color:#777">Grey</p>
  <p id="mixed">Black <b style="color:#aaa">pale</b> <i hidden style="color:#fff">hidden</i></p>
  <p id="faded" style="background:#000;color:#fff;opacity:.5">Faded together</p>
  <p id="ghost" style="opacity:.03">Ghost</p>
  <p id="night" style="color:#fff;font-weight:bold;background:url(/night.svg)">HEAVY MMM WWW on a picture</p>
  <p id="ramp" style="color:#fff;width:max-content;background:linear-gradient(90deg,#000,#fff 80%)">White fades into white</p>
  <div style="position:relative"><img alt="" src="/day.svg" width="200" height="30">
    <span id="over" style="position:absolute;left:4px;top:4px;color:#fff">Caption</span></div>
  <div style="height:4px;background:#000;margin-bottom:40px"><p id="spilt" style="color:#eee;padding-top:10px">Spilt</p></div>
  <p id="filtered" style="filter:invert(1)">Inverted</p>
  <label>Name <input value="Ada" style="color:#ccc;background:#fff"></label>
  <label id="slider">Size <input type="range" style="color:#fff"></label>
  <div style="display:flex"><div id="cut" style="width:60px;overflow:hidden;white-space:nowrap;color:#fff;background:url(/night.svg)">Cut off before its neighbour</div><b style="position:relative;background:#fff">Neighbour</b></div>
  <p id="empty"></p><div style="height:900px"></div><p id="far" style="color:#999">Far down</p>`,
);
const DARK = page('<p style="color:#333">Dim</p>', { head: '<style>:root{color-scheme:dark}</style>' });
const rows = (name, count) => `<div class="${name}" style="height:50px">Row</div>`.repeat(count);
const LIST = page(
  `<div style="height:120px;overflow:auto">${rows('paned', 4)}</div>${rows('row', 12)}
  <div class="row" hidden>Row</div>
  <nav style="position:fixed;bottom:0;width:100%;height:100px;background:#eee">
    <button class="go" style="background:#1a7f37;color:#fff"><span style="border:1px solid #1a7f37">Pay</span></button>
    <a href="/" style="color:rgb(26 127 56)">More</a> <svg width="9" height="9" aria-hidden="true"><rect width="9" height="9" fill="#1a7f37"/></svg>
    <b class="sale" style="color:#c00">Total: undefined</b> <i hidden style="color:#c00">x</i><img src="/day.svg" width="20" height="20"></nav>`,
);

const CASES = [
  ['/text', contrast('#grey'), 'failed', '4.47:1 ("Grey", #777777 on #ffffff, from styles)'],
  ['/text', contrast('#grey', 4.47), 'passed', '4.47:1'],
  ['/text', contrast('#mixed'), 'failed', '2.32:1 ("pale"'],
  ['/text', contrast('#faded'), 'failed', '#ffffff on #808080, from styles'],
  ['/text', contrast('#ghost'), 'failed', 'is 1.06:1'],
  ['/text', contrast('#night', 15), 'passed', '#ffffff on #102030, from pixels'],
  ['/text', contrast('#ramp'), 'failed', 'is 1:1'],
  ['/text', contrast('#over'), 'failed', '#ffffff on #ddeeff, from pixels'],
  ['/text', contrast('#spilt'), 'failed', '#eeeeee on #ffffff'],
  ['/text', contrast('#filtered'), 'unmeasured', 'a filter'],
  ['/text', contrast('#filtered, #grey'), 'failed', '4.47:1'],
  ['/text', contrast('input'), 'failed', '1.6:1 ("Ada"'],
  ['/text', contrast('#slider'), 'passed', '21:1'],
  ['/text', contrast('#cut'), 'passed', 'on #102030, from pixels'],
  ['/text', contrast('#far'), 'failed', '2.84:1'],
  ['/text', contrast('#empty'), 'failed', 'shows no text'],
  ['/text', contrast('.nothing'), 'failed', '.nothing matches nothing'],
  ['/dark', contrast('p'), 'failed', '#333333 on #121212'],
  [
    '/list',
    inView('.row', 6),
    'passed',
    '6 of the 13 that match .row (1 hidden, 4 not wholly in the window, 2 covered)',
  ],
  ['/list', inView('.row', 7), 'failed', 'the least is 7'],
  ['/list', inView('.paned', 3), 'failed', '2 of the 4 that match .paned (2 clipped)'],
  [
    '/list',
    onlyOn('.go', '#1a7f37'),
    'failed',
    '2 elements outside .go: the text of link "More", the fill of',
  ],
  ['/list', onlyOn('.sale', '#c00'), 'passed', 'No style paints'],
  ['/list', onlyOn('.nothing', 'blue'), 'failed', 'matches nothing'],
  ['/list', noFinding('leaked-value'), 'failed', 'undefined'],
  ['/text', noFinding('leaked-value'), 'passed', 'no finding'],
  ['/list', noFinding('axe-image-alt'), 'failed', '1 finding'],
  ['/text', noFinding('axe-image-alt'), 'passed', 'no finding'],
  ['/text', noFinding('axe-label'), 'unmeasured', 'switched off'],
  ['/text', noFinding('focus-lost'), 'unmeasured', 'needs evidence'],
];

test('asserts are measured exactly, and a failed one rejects without a judge', async () => {
  const site = await serve({
    '/text': TEXT,
    '/dark': DARK,
    '/list': LIST,
    '/night.svg': svg('#102030'),
    '/day.svg': svg('#ddeeff', 200, 30),
  });
  const criteria = CASES.map(
    ([screen, attributes], id) =>
      `<criterion id="${id}" weight="2" screen="${screen}" judge="none">T <assert ${attributes}/></criterion>`,
  );
  const cwd = tempDir({
    'epic.md': block(
      ...criteria,
      '<criterion id="calm" weight="1" screen="/list">Calm.</criterion>',
      '<criterion id="gone" weight="1" screen="/gone"><screen>Nowhere</screen>T</criterion>',
    ),
  });
  const { verdict, runDir } = await verify({
    cwd,
    criteria: 'epic.md',
    baseUrl: site.url(),
    viewports: '800x600',
    checks: { 'axe-label': 'off' },
    // These are for audits.
    include: '/text',
    maxPages: 1,
    sitemap: true,
  });

  const sheet = readJson(join(runDir, 'criteria.json'));
  for (const [id, [, attributes, status, summary]] of CASES.entries()) {
    expect
      .soft(sheet.criteria[id].looks[0].readings, attributes)
      .toMatchObject([{ status, summary: expect.stringContaining(summary) }]);
    expect
      .soft(verdict.scores[id])
      .toMatchObject({ earned: status === 'passed' ? 2 : 0, graded: status !== 'unmeasured' });
  }
  expect(verdict.decision).toBe('REJECT');
  expect(verdict.reasoning).toContainEqual(
    expect.stringContaining('Not graded, and counted as 0: calm needs a judge'),
  );
  expect(verdict.findings[0].text).toMatch(/the least is 4.5:1; see 0\/text.png.$/);
  expect(verdict.findings.slice(-2).map(({ text }) => text)).toEqual([
    expect.stringContaining('status 404'),
    expect.stringContaining('No screen is named "Nowhere"'),
  ]);
  expect(
    ['no-epic/0/text.png', 'findings.jsonl', 'verdict.xml'].filter((file) => !existsSync(join(runDir, file))),
  ).toEqual([]);
});

test('screens come from the config and a journey, and the judge is told what was measured', async () => {
  const model = await fakeModel(() => ({ observation: 'Fine.', cannotTell: false, earned: 1 }));
  const cwd = tempDir({
    'site/index.html': page('<a href="done.html">Finish</a>'),
    'site/done.html': page('<p>Thanks</p>'),
    'site/tall.html': page('<p style="height:900px">Tall</p>'),
    'uxray.config.yaml': 'baseUrl: site\nscreens: { Long read: /tall }\nviewports: 800x600\nfailOn: low\n',
    'buy.yaml': 'steps:\n  - goto: /\n  - click: Finish\n  - screen: Done\n',
    'epic.md': block(`<criterion id="calm" weight="1">Calm. <assert ${inView('h1', 1)}/></criterion>`),
  });
  const env = { ...process.env, ...model.env };
  const { verdict } = await verify({
    cwd,
    env,
    criteria: 'epic.md',
    journeys: 'buy.yaml',
    judge: 'anthropic',
  });

  expect(verdict).toMatchObject({ decision: 'PASS', commit: undefined, findings: [] });
  const asked = Object.fromEntries(
    model.calls.map(({ data, images }) => [data.screen, images.map((png) => png.readUInt32BE(20))]),
  );
  expect(asked).toEqual({ Done: [600], 'Long read': [600, expect.toSatisfy((height) => height > 900)] });
  expect(model.calls[0].data).toMatchObject({
    criterion: 'Calm.',
    measurements: [expect.stringContaining('Fully in view: 1 of')],
  });
});

test('an app that is down is N/A', async () => {
  const site = await startSite({});
  site.close();
  const cwd = tempDir({
    'epic.md': block(`<criterion id="a" weight="1" judge="none">T <assert ${inView('h1', 1)}/></criterion>`),
  });
  const { verdict } = await verify({ cwd, browsers, criteria: 'epic.md', baseUrl: site.url() });
  expect(verdict).toEqual({ decision: 'N/A', reason: expect.stringContaining(site.url()) });
});

test('a route that the config excludes is N/A, and is not held against the app', async () => {
  const site = await serve({});
  const cwd = tempDir({
    'epic.md': block('<criterion id="a" weight="1" screen="/admin"><screen>/gone</screen>T</criterion>'),
  });
  const { verdict } = await verify({
    cwd,
    browsers,
    criteria: 'epic.md',
    baseUrl: site.url(),
    exclude: '/admin',
  });
  expect(verdict).toEqual({ decision: 'N/A', reason: expect.stringMatching(/^\/admin .*"exclude"/) });
});
