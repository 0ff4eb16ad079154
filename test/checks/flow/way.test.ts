// Every row runs under all the checks of a flow, so one check's defect is a look-alike for the others.
import { expect } from 'vitest';
import { consoleErrors } from '../../../src/checks/console/console-errors.js';
import { FLOW_CHECKS } from '../../../src/checks/flow/index.js';
import { page } from '../../support/site.js';
import { click, testWalks } from '../../support/walk.js';

const dialog = (onOpen, onClose) => `<button id="go" onclick="d.hidden = false; ${onOpen}">Go</button>
  <div id="d" hidden role="dialog" aria-modal="true" style="position:fixed;inset:100px;background:#eee">Sure? <button id="no" onclick="d.hidden = true; ${onClose}">No</button></div>`;
const OPEN_AND_CLOSE = [click('Go'), click('No')];

testWalks('focus', FLOW_CHECKS, {
  defects: {
    'a dialog that neither takes the focus nor gives it back': {
      html: dialog('', ''),
      steps: OPEN_AND_CLOSE,
      found: [
        { id: 'focus-not-in-dialog', locator: expect.stringContaining('dialog'), step: 0 },
        { id: 'focus-lost', locator: expect.stringContaining('"No"'), step: 1 },
      ],
    },
    'a button that gives way to a form': {
      html: '<button id="go" onclick="f.hidden = false; this.remove()">Go</button><form id="f" hidden><label>Name <input></label><button>Save</button></form>',
      conditions: { input: 'keyboard' },
      found: { id: 'focus-lost', selector: 'main > button' },
    },
  },
  fine: {
    'a dialog that does both': { html: dialog('no.focus()', 'go.focus()'), steps: OPEN_AND_CLOSE },
    'a row and a banner that go away': {
      html: '<ul><li>Milk <button onclick="this.parentNode.remove()">Go</button><li>Tea</ul><p>News <button onclick="this.parentNode.remove()">No</button></p>',
      steps: OPEN_AND_CLOSE,
    },
  },
});

const pushed = (
  script,
  above,
) => `<style>button{display:block;height:40px;width:200px}</style><div id="ad" hidden style="height:40px">Free delivery</div>${above}
  <button id="go" onclick="this.className = 'on'; ${script}">Go</button>`;

testWalks('layout', FLOW_CHECKS, {
  defects: {
    'another button slides under the pointer': {
      html: pushed('ad.hidden = false', '<div><button>Delete</button></div>'),
      found: { id: 'layout-jump', distancePx: 40, summary: expect.stringContaining('Delete') },
    },
    'a late banner': {
      html: pushed('setTimeout(() => ad.hidden = false, 700)', '<p style="height:60px;margin:0">Basket</p>'),
      found: { id: 'layout-jump', summary: expect.stringContaining('0.7 s') },
    },
    'a late banner that takes the button’s place': {
      html: pushed('setTimeout(() => ad.hidden = false, 700)', ''),
      found: 'layout-jump',
    },
  },
  fine: {
    'what a button offered, in its place': {
      html: pushed('setTimeout(() => ad.hidden = false, 700)', '').replace('>Go<', '>Show offers<'),
      steps: [click('Show offers')],
    },
    'more rows above their button': pushed(
      `setTimeout(() => l.innerHTML += '<li>Tea<li>Jam<li>Rye', 600)`,
      '<ul id="l"><li>Milk</ul>',
    ),
  },
});

const wizard = (screens, label) => ({
  document: page(`<button onclick="show()">Go</button><script>let n = 0; function show() { n++;
    document.querySelector('h1').textContent = n > ${screens} ? 'Done' : ${label} } show()</script>`),
  tags: ['onboarding'],
});
const counted = (screens) => ({
  ...wizard(screens, `'Step ' + n + ' of ${screens}'`),
  steps: [click('Go'), click('Go')],
});
const uncounted = (screens) => ({
  ...wizard(screens, `'Question ' + n`),
  steps: Array(screens).fill(click('Go')),
});
const icon = (attributes) =>
  `<button id="go" ${attributes} onclick="this.className = 'on'"><svg width="20" height="20"><path d="M0 0h20L9 20z"/></svg></button>`;

testWalks('the way through', FLOW_CHECKS, {
  defects: {
    'a page with no way on': {
      html: '<a href="/end">Go</a>',
      routes: { '/end': page('<p>Thanks.</p>') },
      found: 'dead-end',
    },
    'ten counted steps, reported once': {
      ...counted(10),
      found: { id: 'long-onboarding', steps: 10, severity: 'critical' },
    },
    'eight screens': { ...uncounted(8), found: { id: 'long-onboarding', steps: 8, severity: 'high' } },
    'an uncommon icon': {
      html: icon('aria-label="Reconcile"'),
      steps: [click('Reconcile')],
      found: 'unlabelled-icon',
    },
    'a control that only a mouse can use': {
      html: '<a href="/">Home</a><div id="go" style="cursor:pointer" onclick="this.remove()">Go</div>',
      conditions: { input: 'keyboard' },
      found: { id: 'keyboard-unreachable', selector: 'main > div' },
    },
    'a missing target': {
      html: '<button>Goo on</button>',
      steps: [click('Go on')],
      found: {
        id: 'step-failed',
        locator: expect.stringContaining('trip'),
        summary: expect.stringContaining('Goo on'),
      },
    },
  },
  fine: {
    'a page with a link home': {
      html: '<a href="/end">Go</a>',
      routes: { '/end': page('<p>Thanks.</p><a href="/">Home</a>') },
    },
    'seven counted steps': counted(7),
    'seven screens, begun with a click that stays on the first': {
      ...uncounted(7),
      document: uncounted(7).document.replace('<button', '<label><input type="radio">Team</label><button'),
      steps: [click('Team'), ...uncounted(7).steps],
    },
    'a recipe': '<p>Step 1 of 12</p><button onclick="this.before(1)">Go</button>',
    'a common icon, and one with a tooltip': {
      html: icon('aria-label="Open menu"') + icon('title="Reconcile"'),
      steps: [click('Open menu'), click('Reconcile')],
    },
  },
});

const KEYBOARD = { input: 'keyboard' };
const fake = (attributes) =>
  `<div tabindex="0" ${attributes}>Go</div><p id="out" role="status"></p><p style="margin-top:900px">End</p>`;
const fakeButton = (key) =>
  fake(
    `role="button" onclick="out.textContent = 'Chosen'" onkeydown="if (event.code === '${key}') this.click()"`,
  );
const TICK = [{ kind: 'check', target: 'Go', checked: true }];

testWalks('an act that does not take', FLOW_CHECKS, {
  defects: {
    'a focusable div that ignores Enter and Space': {
      html: fakeButton('none'),
      conditions: KEYBOARD,
      found: { id: 'keyboard-unreachable', summary: expect.stringContaining('with Enter or Space') },
    },
    'a native button that does nothing is dead for everybody': {
      html: '<button>Go</button>',
      conditions: KEYBOARD,
      found: 'no-visible-result',
    },
    'a drawn checkbox that ignores Space': {
      html: fake(`role="checkbox" aria-checked="false" onclick="this.ariaChecked = true"`),
      conditions: KEYBOARD,
      steps: TICK,
      found: 'keyboard-unreachable',
    },
    'a checkbox that springs back': {
      html: '<label><input type="checkbox" onchange="setTimeout(() => this.checked = false, 50)">Go</label>',
      steps: TICK,
      found: { id: 'step-failed', summary: expect.stringContaining('stayed unchecked') },
    },
  },
  fine: {
    'a div that takes Enter': { html: fakeButton('Enter'), conditions: KEYBOARD },
    'a div that takes only Space': { html: fakeButton('Space'), conditions: KEYBOARD },
    'a checkbox that follows late': {
      html: '<label><input type="checkbox" onclick="setTimeout(() => this.checked = true, 200); return false">Go</label>',
      steps: TICK,
    },
    'a checkbox that passes to the next row': {
      html: `<ul><li><label><input type="checkbox" onchange="this.checked = false; this.nextSibling.data = 'Tea'">Go</label></ul>`,
      steps: TICK,
    },
  },
});

testWalks('an error status', [...FLOW_CHECKS, consoleErrors], {
  defects: {
    'is one finding, without the host': {
      html: '<p>Home</p>',
      routes: {
        '/gone': (_request, response) =>
          response.writeHead(404, { 'content-type': 'text/html' }).end(page('<p>Gone</p>')),
      },
      steps: [{ kind: 'goto', url: '/gone' }],
      found: {
        id: 'step-failed',
        summary: expect.stringContaining('failed. /gone answered with HTTP status 404'),
      },
    },
  },
});
