import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { navigate } from '../../src/drivers/web/navigate.js';
import { openTab } from '../../src/drivers/web/tab.js';
import { sharedBrowser, testSettings } from '../support/browser.js';
import { page, startSite } from '../support/site.js';
import { baselineIn } from './support.js';

const picture = (shape) => `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">${shape}</svg>`;
const STYLE = `<style>
    :root { --brand: #2255cc } main { max-width: 560px; margin: auto }
    #card { background: #fff; box-shadow: 0 2px 8px #0006; padding: 1em; border-radius: 12px }
    #note { border: 2px solid; padding: .5em; line-height: 1.5 } #label::after { content: "*" }
    button { background: var(--brand); color: #fff; border: 0; padding: 8px } a { color: var(--brand) }
    #bar { display: flex; gap: 8px } #help { margin-left: auto } #hero { position: relative; width: 200px }
    #caption { position: absolute; left: 4px; top: 4px } #tile { width: 90px; height: 30px; background: teal }
    li + li { margin-top: 6px } li:nth-child(odd) { background: #eee }
    input:focus { border-color: red; box-shadow: 0 0 0 3px pink }
  </style>`;
const SHOP = page(
  `<section id="card"><h2 id="plan">Team plan</h2><p id="price">$80.00</p>
    <div id="note">Billed yearly, <em>cancel any time</em></div></section>
  <p><span id="when">Updated 3 minutes ago</span> <a href="/log">History</a> <span id="ad">Offer</span></p>
  <label id="label" for="mail">Email</label> <input id="mail" placeholder="you@example.com">
  <input id="agree" type="checkbox" checked>
  <div id="bar"><button id="save">Save</button><button id="copy">Copy</button><button id="help">Help</button></div>
  <ol id="list"><li>Alpha</li><li>Beta</li><li id="last">Gamma</li></ol>
  <table><tr><td id="cell">Tea</td><td>4</td></tr><tr><td>Jam</td><td>7</td></tr></table>
  <div id="hero"><img id="photo" src="/disc.svg" alt="" width="120"><b id="caption">New</b></div>
  <svg id="icon" width="24" height="24"><path d="M2 2h20v20z"/></svg><canvas id="chart" width="60" height="30"></canvas>
  <div id="tile"></div><hr id="rule"><p id="secret" hidden>Draft</p><footer>Contact us</footer>
  <img id="seal" src="/gone.svg" alt="Seal" style="display: block; width: 40px; height: 20px">
  <script>chart.getContext('2d').fillRect(0, 10, 20, 20)</script>`,
  { head: STYLE },
);
const wrap = (css) =>
  `{ const all = document.querySelectorAll('${css}'), box = document.createElement('div'); all[0].before(box); box.append(...all) }`;

const CHANGES = [
  [{ css: '#card { box-shadow: none }' }, 'style', 'card', 'lost its shadow', 'low'],
  [{ css: '#card { border-radius: 0 }' }, 'style', 'card', 'lost its rounded corners', 'low'],
  [{ css: '#card { background: #f8f9fa }' }, 'style', 'card', 'background colour from #ffffff to #f8f9fa'],
  [
    { css: '#card { padding-top: 36px }' },
    'style',
    'card',
    /top padding from 16px to 36px\. \d+ elements below it moved/,
  ],
  [
    { css: '#note { color: green }' },
    'style',
    'note',
    /" changed its text colour from #000000 to #008000\.$/,
  ],
  [{ css: '#card { font-size: 20px }' }, 'style', 'card', /font size from 16px to 20px\. \d+ elements/],
  [{ css: '#plan { font-family: monospace }' }, 'style', 'plan', 'typeface'],
  [{ css: '#plan { text-transform: uppercase }' }, 'style', 'plan', 'text transform from none to uppercase'],
  [{ css: '#tile { outline: 2px solid red }' }, 'style', 'tile', 'gained an outline'],
  [{ css: '#icon { transform: scaleX(-1) }' }, 'style', 'icon', 'transform'],
  [{ css: '#caption { z-index: -1 }' }, 'style', 'caption', 'z index from auto to -1'],
  [{ css: '#mail::placeholder { color: red }' }, 'style', 'mail', 'looks different', 'low'],
  [{ js: 'agree.checked = false' }, 'style', 'agree', 'no longer checked'],
  [{ css: '#label::after { content: none }' }, 'removed', 'label', 'lost its generated text "*"'],
  [{ js: '$("#copy").remove()' }, 'removed', 'bar', 'lost its button "Copy"', 'high'],
  [{ js: '$("li").remove()' }, 'removed', 'list', 'lost its listitem "Alpha"'],
  [{ js: 'rule.remove()' }, 'removed', 'main', 'lost its separator'],
  [{ css: '#price { display: none }' }, 'hidden', 'price', 'is now hidden', 'high'],
  [{ css: '#note { opacity: 0 }' }, 'hidden', 'note', 'is now hidden', 'high'],
  [{ js: 'secret.hidden = false' }, 'added', 'secret', 'no longer hidden'],
  [
    { js: 'card.insertAdjacentHTML("beforebegin", "<p id=sale>Sale</p>")' },
    'added',
    'sale',
    /is new\. \d+ elements below/,
  ],
  [{ js: 'list.prepend(last)' }, 'reordered', 'last', 'now comes before listitem "Alpha"'],
  [{ js: 'card.append(save)' }, 'reordered', 'save', 'is now in'],
  [
    { js: `price.textContent = "$95.00"; ${wrap('#card > *')}` },
    'text',
    'price',
    'from "$80.00" to "$95.00"',
  ],
  [{ js: 'cell.textContent = "Green tea"' }, 'text', 'cell', 'from "Tea" to "Green tea"'],
  [{ js: 'mail.placeholder = "Work email"' }, 'text', 'mail', 'placeholder from'],
  [{ js: 'caption.textContent = "Sold out"' }, 'text', 'caption', 'to "Sold out"'],
  [{ css: '#help { margin-left: 0 }' }, 'moved', 'help', /moved \d+ px left/],
  [{ css: '#caption { left: 44px }' }, 'moved', 'caption', 'moved 40 px right'],
  [{ css: '#tile { height: 70px }' }, 'resized', 'tile', 'became 40 px taller'],
  [{ css: '#save { width: 200px }' }, 'resized', 'save', 'px wider'],
  [{ css: 'main { max-width: 400px }' }, 'style', 'main', /max width from 560px to 400px\./],
  [{ js: 'photo.src = "/square.svg"' }, 'picture', 'photo', 'another picture'],
  [{ js: '$("path").setAttribute("d", "M2 2v20h20z")' }, 'picture', 'icon', 'another drawing'],
  [{ js: 'chart.getContext("2d").fillRect(30, 0, 20, 30)' }, 'picture', 'chart', 'another drawing'],
];

const NOISE = [
  {},
  { css: 'main { position: relative; left: .4px; top: .3px }' },
  { js: `${wrap('#card')} ${wrap('#bar, #list')} price.innerHTML = "<span>$80</span>.00"` },
  {
    js: 'list.className = "css-1x9k"; list.id = "r-48"; photo.src = "/same-disc.svg"; secret.textContent = "Other"',
  },
  { js: '$("#when").textContent = "Updated about 11 hours ago"; ad.textContent = "A much longer offer"' },
  { js: 'mail.focus()' },
  { css: '@keyframes beat { from { opacity: .2; scale: 1.5 } } #tile { animation: beat 1s infinite }' },
  {
    css: '#list { border-color: red; border-radius: 9px; z-index: 3 } #plan { font-family: Absent, "Liberation Sans" }',
  },
  { css: '#card { background: #fefefe }' },
  { css: '#card { background: #f8f9fa; padding-top: 19px }', floor: 'high' },
];

const dir = mkdtempSync(join(tmpdir(), 'uxray-test-'));
let [site, tab, findingsAfter] = [];

beforeAll(async () => {
  const disc = picture('<circle cx="20" cy="20" r="18" fill="orange"/>');
  const square = picture('<rect width="40" height="40" fill="plum"/>');
  site = await startSite({ '/': SHOP, '/disc.svg': disc, '/same-disc.svg': disc, '/square.svg': square });
  const settings = testSettings({ mask: ['#ad'] });
  tab = await openTab(await sharedBrowser(), {
    url: site.url(),
    viewport: { width: 640, height: 900 },
    settings,
  });
  await navigate(tab, site.url());
  findingsAfter = await baselineIn(tab, dir);
});

afterAll(async () => {
  await tab.close();
  site.close();
  rmSync(dir, { recursive: true });
});

test.for(CHANGES)('one finding for %j', async ([edit, kind, at, words, severity = 'medium']) => {
  const found = await findingsAfter(edit);
  expect(found).toMatchObject([{ kind, at, severity }]);
  expect(found[0].summary).toMatch(words);
});

test.for(NOISE)('no finding for %j', async (edit) => {
  expect(await findingsAfter(edit)).toEqual([]);
});

test('one token on many elements is one finding, which names a declaration', async () => {
  const found = await findingsAfter({ css: ':root { --brand: #aa2266 }' });
  expect(found.map(({ at }) => at)).toEqual(['a', 'save', 'copy', 'help']);
  expect(new Set(found.map(({ fingerprint }) => fingerprint)).size).toBe(1);
  expect(JSON.stringify(found[0].cause)).toContain('--brand');
});

test('changes that have nothing to do with each other stay apart', async () => {
  const found = await findingsAfter({
    css: '#plan { margin-top: 50px } #save { width: 200px }',
    js: 'last.remove()',
  });
  expect(found.map(({ at, kind }) => `${at} ${kind}`).sort()).toEqual([
    'list removed',
    'plan moved',
    'save resized',
  ]);
});

test('an image that now loads is told even where a changed neighbour spoils its pixels', async () => {
  const found = await findingsAfter({
    css: 'footer { box-shadow: 0 8px 16px #000 }',
    js: 'seal.src = "/square.svg"',
  });
  expect(found.map(({ at, kind }) => `${at} ${kind}`).sort()).toEqual(['footer style', 'seal picture']);
  expect(found.find(({ at }) => at === 'seal').summary).toContain('now loads');
});

test('the low floor sees one level of grey', async () => {
  expect(await findingsAfter({ css: '#card { background: #fefefe }', floor: 'low' })).toMatchObject([
    { at: 'card' },
  ]);
});
