import { expect, test } from 'vitest';
import { interactionSchema } from '../../src/core/interaction.js';
import { observe } from '../../src/drivers/web/journey/observe.js';
import { StepError } from '../../src/drivers/web/journey/step-error.js';
import { capturePage } from '../support/browser.js';
import { page } from '../support/site.js';
import { api, click, walkRow } from '../support/walk.js';

const calling = (...paths) =>
  `<p id="out"></p><button onclick="Promise.all(${JSON.stringify(paths).replaceAll('"', "'")}.map((path) => fetch(path, {method:'POST'}))).then((all) => document.querySelector('h1').textContent = all.map((r) => r.status).join(' '))">Go</button>`;

test('waits through a request, a timer and a label of progress, and across a change of address', async () => {
  const script = `history.pushState(0, '', '/next'); this.textContent = 'Saving…'; await fetch('/api'); await new Promise((r) => setTimeout(r, 1500));
    this.textContent = 'Go'; setTimeout(() => document.querySelector('h1').textContent = 'Done', 400)`;
  const { played } = await walkRow([], {
    html: `<button onclick="(async () => { ${script} })()">Go</button>`,
    routes: { '/api': api(200, 200) },
  });
  expect(played[0].step.play.heading).toBe('Done');
  expect(interactionSchema.parse(played[0].interaction)).toMatchObject({
    navigation: 'route',
    progress: {},
    calls: [{ method: 'GET', outcome: 'answered', status: 200 }],
    glimpses: [],
  });
});

test('a link to a section of another page stays at that section', async () => {
  const far = page('<div style="height:2000px"></div><h2 id="end">End</h2><div style="height:2000px"></div>');
  const { tab, live } = await capturePage({ '/': page('<a href="/far#end">Go</a>'), '/far': far });
  const finish = await observe(tab, { live }, () => tab.page.click('a'));
  expect(await tab.page.evaluate('scrollY')).toBeGreaterThan(2000);
  expect(await finish(live)).toMatchObject({ navigation: 'document' });
});

test('a failed step passes through, and a hang becomes a blocker', async () => {
  const { tab, live } = await capturePage(page('<p>Hello</p>'));
  const error = new StepError({ kind: 'target-missing', reason: 'No.', next: 'Yes.' });
  await expect(observe(tab, { live }, () => Promise.reject(error))).rejects.toBe(error);
  tab.settings = { ...tab.settings, timeout: 1 };
  await expect(observe(tab, { live }, () => tab.page.evaluate('for (;;);'))).rejects.toMatchObject({
    blocker: { kind: 'not_ready' },
  });
});

test.concurrent.for([
  ['errors', '500 500 204', ['/collect']],
  ['slow', '201 202 204', ['/api/real', '/collect']],
])(
  'the fault %s spares beacons, and keeps to the mocks and headers',
  async ([fault, heading, reached], { expect }) => {
    const { played, requests } = await walkRow([], {
      html: calling('/api/real', '/api/mocked', '/collect'),
      routes: { '/api/real': api(201), '/collect': api(204) },
      settings: { mocks: [{ url: '/api/mocked', status: 202, json: {} }], headers: { 'x-team': 'blue' } },
      steps: [click('Go')],
      fault,
    });
    const posts = requests.filter(({ method, headers }) => method === 'POST' && headers['x-team'] === 'blue');
    expect(played[0].step.play.heading).toBe(heading);
    expect(posts.map(({ url }) => url).sort()).toEqual(reached);
  },
);
