import { expect, test } from 'vitest';
import { navigate } from '../../src/drivers/web/navigate.js';
import { borrowTab } from '../../src/drivers/web/spare-pages.js';
import { auditNow } from '../support/audit.js';
import { DESKTOP, PHONE, sharedBrowser, testSettings } from '../support/browser.js';
import { page, serve } from '../support/site.js';

async function open(url, viewport, settings) {
  const tab = await borrowTab(await sharedBrowser(), {
    url,
    viewport,
    settings: testSettings({ locale: 'en-NZ', ...settings }),
  });
  await navigate(tab, url);
  await tab.page.waitForLoadState('load');
  return tab;
}

const TRACES = `(async () => ({
  cookie: document.cookie,
  local: localStorage.length,
  session: sessionStorage.length,
  databases: (await indexedDB.databases()).length,
  caches: (await caches.keys()).length,
  name,
  history: history.length,
  referrer: document.referrer,
  colour: getComputedStyle(document.body).color,
  width: innerWidth,
}))()`;

test('a tab that is used again shows nothing of the page before', async () => {
  const colours = ['red', 'blue', 'blue'];
  const head = '<link rel="stylesheet" href="/app.css">';
  const site = await serve({
    '/app.css': (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/css', 'cache-control': 'max-age=3600' })
        .end(`body{color:${colours.shift()}}`),
    '/messy': page(
      `<script>document.cookie = 'seen=1'; localStorage.seen = 1; name = 'seen'; history.pushState(0, '', '#a');
      indexedDB.open('seen'); caches.open('seen'); console.error('messy');
      onbeforeunload = (event) => event.preventDefault();
      onpagehide = () => { sessionStorage.left = 1; localStorage.left = 1; document.cookie = 'left=1'; };</script>`,
      { head },
    ),
    '/next': page('<script>console.error("next")</script>', { head }),
  });
  const first = await open(site.url('/messy'), DESKTOP, { headers: { 'x-first': 'yes' } });
  await first.page.keyboard.press('Tab');
  await first.giveBack();
  site.requests.length = 0;

  const second = await open(site.url('/next'), PHONE);
  const fresh = await open(site.url('/next'), PHONE);
  expect([second.page === first.page, fresh.page === first.page]).toEqual([true, false]);
  expect(await second.page.evaluate(TRACES)).toEqual(await fresh.page.evaluate(TRACES));
  expect(await second.page.evaluate(TRACES)).toMatchObject({
    colour: 'rgb(0, 0, 255)',
    session: 0,
    cookie: '',
  });
  expect(site.requests.filter(({ headers }) => headers['x-first'] ?? headers.cookie)).toEqual([]);
  expect([first, second].map(({ traffic }) => traffic.console.map(({ text }) => text))).toEqual([
    ['messy'],
    ['next'],
  ]);
  await Promise.all([second.close(), fresh.close()]);
});

test('a tab is not used again after a frame of another origin, or with other settings', async () => {
  const other = await serve({ '/': page('<script>localStorage.seen = 1</script>') });
  const site = await serve({ '/framed': page(`<iframe src="${other.url()}"></iframe>`), '/': page('') });
  const framed = await open(site.url('/framed'), DESKTOP);
  await framed.giveBack();
  expect(framed.page.isClosed()).toBe(true);

  const light = await open(site.url(), DESKTOP);
  await light.giveBack();
  const dark = await open(site.url(), DESKTOP, { colorScheme: 'dark' });
  expect(dark.page === light.page).toBe(false);
  await Promise.all([light.close(), dark.close()]);
});

test('a page that cannot be captured in a used tab is audited in a new one', async () => {
  const site = await serve({ '/': page('') });
  const used = await open(site.url(), DESKTOP, { locale: 'en-IE' });
  await used.giveBack();
  const context = used.page.context();
  const newSession = context.newCDPSession.bind(context);
  context.newCDPSession = async (target) => {
    const cdp = await newSession(target);
    const send = cdp.send.bind(cdp);
    cdp.send = (method, params) =>
      method === 'Page.captureScreenshot'
        ? Promise.reject(new Error('Unable to capture'))
        : send(method, params);
    return cdp;
  };
  site.requests.length = 0;
  const { run } = await auditNow(site.url(), { locale: 'en-IE', probes: false });
  expect([run.steps[0].outcome, used.page.isClosed()]).toEqual(['seen', true]);
  expect(site.requests.filter(({ url }) => url === '/')).toHaveLength(2);
});
