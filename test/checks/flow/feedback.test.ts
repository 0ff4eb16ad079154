// Every row runs under all the checks of a flow, so one check's defect is a look-alike for the others.
import { expect } from 'vitest';
import { FLOW_CHECKS } from '../../../src/checks/flow/index.js';
import { page } from '../../support/site.js';
import { api, click, fill, press, testWalks } from '../../support/walk.js';

const saying = (text) => expect.stringContaining(text);
const go = (script, rest = '') =>
  `<button id="go" onclick="(async()=>{${script}})()">Go</button><p id="out" role="status"></p>${rest}`;
const POST = `const r = await fetch('/api/save', {method:'POST'});`;
const SPINNER = `<style>@keyframes t{to{transform:rotate(360deg)}}</style>
  <div id="wait" hidden style="width:24px;height:24px;border:3px solid;border-top-color:#0000;border-radius:50%;animation:t 1s infinite"></div>`;
const [OK, BROKEN] = [{ '/api/save': api(200) }, { '/api/save': api(500) }];

testWalks('clicks', FLOW_CHECKS, {
  defects: {
    'a dead button with a ripple, beside a clock, a poll and analytics': {
      html: `${go(
        `go.classList.add('is-focused'); go.append(Object.assign(document.createElement('span'),{className:'ripple'})); fetch('/collect',{method:'POST'})`,
      )}<p id="clock">1000</p><script>setInterval(() => { clock.textContent++; fetch('/api/poll') }, 60)</script>`,
      routes: { '/api/poll': api(500) },
      found: { id: 'no-visible-result', selector: 'button', summary: saying('did nothing') },
    },
    'a save that is never confirmed, by touch': {
      html: go(POST),
      routes: OK,
      conditions: { input: 'touch' },
      found: { id: 'no-visible-result', summary: saying('POST /api/save') },
    },
  },
  questions: { 'a page with a canvas': go('', '<canvas></canvas>') },
  fine: {
    'a field, a label, the current tab, a mail link and plain text': {
      html: `<label>Name <input></label> <button role="tab" aria-selected="true">Inbox</button> <a href="/#">Here</a><p>Words</p>`,
      steps: ['Name', 'Inbox', 'Here', 'Here', 'Words'].map(click),
    },
    'results outside the document': {
      html: `<button onclick="navigator.clipboard.writeText('a').catch(()=>{})">Copy</button> <button onclick="alert('Hello')">Greet</button>
        <button onclick="q.focus()">Find</button> <form><input id="q" required aria-label="Query"><button>Send</button></form>
        <button onclick="window.scrollBy(0,50)">Down</button><div style="height:900px"></div>`,
      steps: ['Copy', 'Greet', 'Find', 'Send', 'Down'].map(click),
    },
    'a result after a timer, a toggle, and a new address': {
      html: `${go(`setTimeout(() => out.textContent = 'Ready', 1200)`)} <button onclick="this.classList.toggle('on')">Bold</button>
        <button onclick="history.pushState(0,'','/two')">Two</button>`,
      steps: ['Go', 'Bold', 'Two'].map(click),
    },
    'a button in a frame': `<iframe title="Inner" srcdoc="<button onclick='this.after(1)'>Go</button>"></iframe>`,
  },
});

const FORM = (
  onFailure,
) => `<form id="f"><label>Email <input name="email"></label><label>Password <input id="pw" type="password"></label><button>Go</button></form>
  <p id="out" role="alert" style="color:#c00"></p><script>f.onsubmit = async (e) => { e.preventDefault(); ${POST} if (!r.ok) { ${onFailure} } }</script>`;

testWalks('failures', FLOW_CHECKS, {
  defects: {
    'a failed request with nothing said': {
      html: go(POST),
      routes: BROKEN,
      found: { id: 'silent-failure', status: 500, selector: 'button' },
    },
    'success claimed for a request that was made to fail': {
      html: go(`${POST} out.textContent = 'Changes saved'`),
      routes: OK,
      fault: 'errors',
      found: { id: 'silent-failure', summary: saying('says "Changes saved"') },
    },
    'a form that is emptied by its error': {
      html: FORM(`f.reset(); out.textContent = 'That address is already in use.'`),
      routes: { '/api/save': api(422) },
      steps: [fill('Email', 'a@b.c'), press('Enter')],
      found: {
        id: 'input-lost',
        fields: 1,
        locator: expect.stringMatching(/^main › form/),
        summary: saying('Email'),
      },
    },
    'a form that the server sends back empty': {
      html: '<form method="post" action="/join"><label>Email <input name="email"></label><button>Go</button></form>',
      routes: {
        '/join': page(
          '<p style="color:#c00">Enter a valid address.</p><form><label>Email <input name="email"></label><button>Go</button></form>',
        ),
      },
      steps: [fill('Email', 'a@b'), click('Go')],
      found: 'input-lost',
    },
    'a bare error': {
      html: FORM(`out.textContent = 'Error 500: Something went wrong.'`),
      routes: BROKEN,
      found: { id: 'unexplained-error', selector: '#out' },
    },
    'an exception in an alert': {
      html: go(`alert('TypeError: Failed to fetch')`),
      found: 'unexplained-error',
    },
  },
  questions: {
    'words that may be an apology': {
      html: go(`${POST} out.textContent = 'Our greenhouse is having a nap'`),
      routes: BROKEN,
    },
  },
  fine: {
    'a refusal that is explained, twice, and clears only the password': {
      html: FORM(`pw.value = ''; out.textContent = 'Wrong password. Try again.'`),
      routes: { '/api/save': api(401) },
      steps: [fill('Email', 'a@b.c'), fill('Password', 'hunter-22'), click('Go'), click('Go')],
    },
    'a failure told in a toast that is gone again': {
      html: go(
        `${POST} out.className = 'toast'; out.textContent = 'Could not save. Try later.'; setTimeout(() => out.textContent = '', 200)`,
      ),
      routes: BROKEN,
    },
    'a look-up that finds nothing, and a retry that works': {
      html: go(
        `await fetch('/api/free'); await fetch('/api/save'); await fetch('/api/save'); out.textContent = 'Free'`,
      ),
      routes: {
        '/api/save': (
          (statuses) => (request, response) =>
            api(statuses.shift())(request, response)
        )([503, 200]),
      },
    },
  },
});

testWalks('waits', FLOW_CHECKS, {
  defects: {
    'a delayed request with no sign': {
      html: go(`${POST} out.textContent = 'Saved'`),
      routes: { '/api/save': api(200, 1000) },
      fault: 'slow',
      found: 'slow-without-progress',
    },
    'a spinner that outlives its request': {
      html: go(`wait.hidden = false; ${POST}`, SPINNER),
      routes: OK,
      settings: { timeout: 8 },
      found: { id: 'endless-spinner', selector: '#wait' },
    },
  },
  fine: {
    'a delayed request with a spinner': {
      html: go(`wait.hidden = false; ${POST} wait.hidden = true; out.textContent = 'Saved'`, SPINNER),
      routes: OK,
      fault: 'slow',
    },
    'a wait that only the slow network makes long': {
      html: go(`${POST} out.textContent = 'Saved'`),
      routes: { '/api/save': api(200, 2100) },
      conditions: { network: 'slow' },
    },
    'a spinner that was there all along': go(
      `out.textContent = 'Loading dock'`,
      SPINNER.replace('hidden', ''),
    ),
  },
});

const note = (attributes, script = '') =>
  `<button id="go" onclick="n.hidden = false; ${script}">Go</button><p id="n" hidden ${attributes} style="color:#070">Your changes have been saved.</p><p id="sr" aria-live="polite" style="position:absolute;clip:rect(0,0,0,0)"></p>`;

testWalks('messages', FLOW_CHECKS, {
  defects: {
    'a message outside a live region': {
      html: note(''),
      found: { id: 'message-not-announced', selector: 'main > p:nth-of-type(1)' },
    },
    'a toast that comes and goes': {
      html: note('class="toast"', 'setTimeout(() => n.remove(), 200)'),
      found: { id: 'message-not-announced', selector: 'button', summary: saying('came and went') },
    },
  },
  fine: {
    'a status': note('role="status"'),
    'a message that takes the focus': note('tabindex="-1"', 'n.focus()'),
    'a hidden announcer that is cleared again': note(
      '',
      `sr.textContent = 'Saved'; setTimeout(() => sr.textContent = '', 100)`,
    ),
    'a message inside a disclosure': note('').replace('id="go"', 'aria-expanded="false"'),
  },
});

const plainly = (attributes) =>
  `<button onclick="out.textContent = 'Subscribed successfully'">Go</button><p id="out" ${attributes}></p>`;

testWalks('a message with no colour and no class', FLOW_CHECKS, {
  defects: { 'outside a live region': { html: plainly(''), found: 'message-not-announced' } },
  fine: { 'inside one': plainly('aria-live="polite"') },
});
