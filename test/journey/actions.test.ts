import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { BlockedError } from '../../src/drivers/web/blocked.js';
import { answerNextDialog, awaitsDialog } from '../../src/drivers/web/journey/dialogs.js';
import { resolveAddress } from '../../src/drivers/web/journey/moving.js';
import { page, serve } from '../support/site.js';
import { effort, openActing } from './acting.js';

const LOG = `<script>log = []; addEventListener('click', (e) => e.isTrusted && log.push(e.target.id));
  addEventListener('message', (e) => log.push(e.data))</script>`;
const FILE = fileURLToPath(import.meta.url);

test('clicks land on the target, wherever it is, and say what is in the way', async () => {
  const other = await serve({
    '/': `<button style="margin-top:400px" onclick="parent.postMessage('pay', '*')">Pay</button>`,
  });
  const { tab, act, click, failure, read } = await openActing(
    page(`${LOG}<style>@keyframes sway{to{translate:300px}} .row b{opacity:0} .row:hover b{opacity:1} html{scroll-behavior:smooth}</style>
    <button id="sway" style="animation:sway 1s infinite">Sway</button>
    <p id="twice" ondblclick="log.push('double')">Rename me</p><button disabled>Locked</button>
    <div style="position:relative"><button>Under</button><div class="veil" style="position:absolute;inset:0"></div></div>
    <p class="row">Row <b><button id="ghost">Remove</button></b></p><button>Twin</button><button>Twin</button>
    <button id="make" onclick="setTimeout(() => this.insertAdjacentHTML('afterend', '<button id=late>Late</button>'), 400)">Make</button>
    <div id="sealed"><template shadowrootmode="closed"><p>Intro</p><button onclick="log.push('inner')">Sealed</button><p>a<p>b</template></div>
    <div style="height:60px;overflow:auto"><button id="deep" style="margin-top:500px">Deep</button></div>
    <div style="height:2000px"></div><iframe src="http://localhost:${other.port}/"></iframe>
    <div style="height:900px"></div><button id="far">Far</button><div style="height:900px"></div>
    <div style="position:fixed;inset:45% 0 auto;height:15%;background:#eee;z-index:1;width:100px"></div>`),
  );
  for (const target of ['Sway', 'Remove', 'Make', 'Late', 'Sealed', 'Deep', 'Far', 'Pay'])
    expect(await click(target)).toEqual(effort(1));
  await expect.poll(() => read('log.join(" ")')).toBe('sway ghost make late inner sealed deep far pay');
  expect(await click('Rename me', { double: true })).toEqual(effort(2));
  expect(await read('log.at(-1)')).toBe('double');
  await act({ kind: 'hover', target: 'Locked' });
  expect(await tab.page.locator('button:hover').textContent()).toBe('Locked');

  const failing = (target) => failure({ kind: 'click', target });
  expect(await failing('Locked')).toMatchObject({
    kind: 'target-unusable',
    reason: 'button "Locked" is disabled.',
  });
  expect((await failing('Under')).reason).toBe('button "Under" is covered by div.veil.');
  expect(await failing('Twin')).toMatchObject({ kind: 'target-ambiguous', candidates: { length: 2 } });
  expect(await failing('Swey')).toMatchObject({ kind: 'target-missing', candidates: { 0: 'button "Sway"' } });
  expect((await failing('css=a[')).kind).toBe('unreadable');
});

const FORM = page(`<form onsubmit="return false">
  <label>Name <input name="name" value="Old" onkeydown="window.keys = (window.keys ?? 0) + 1"></label>
  <label>Born <input name="born" type="date"></label><label>Bio <textarea name="bio"></textarea></label>
  <label>Password <input name="word" type="password" oninput="echo.textContent = this.value"></label><p id="echo"></p>
  <label>Country <select name="country"><option>Chad<option value="no">Norway<option disabled>Mu</select></label>
  <label><input name="terms" type="checkbox" style="position:absolute;opacity:0;width:1px;height:1px">Accept <a href="/t">all of the terms</a></label>
  <fieldset><legend>Size</legend>${['S', 'M', 'L'].map((size) => `<label><input type="radio" name="size" value="${size}">${size}</label>`).join('')}</fieldset>
  <input name="fruit" role="combobox" aria-label="Fruit" aria-controls="fruits" readonly onclick="fruits.hidden = false">
  <ul id="fruits" role="listbox" hidden onclick="fruit.value = event.target.textContent; this.hidden = true"><li role="option" id="fig">Fig<li role="option" id="pear">Pear</ul>
  <button type="button" onclick="photo.click()">Add photo</button><input name="photo" type="file" hidden>
  <label>Letter <input name="letter" type="file"></label></form><p>Pear</p>
  <script>const { fruit } = document.forms[0];
  fruit.onkeydown = ({ key }) => {
    const active = fruit.ariaActiveDescendantElement;
    if (key === 'Enter') active.click();
    if (key === 'ArrowDown') { fruits.hidden = false; fruit.setAttribute('aria-activedescendant', active ? 'pear' : 'fig'); }
  }</script>`);

test.each([
  ['mouse', effort(12)],
  ['touch', effort(12)],
  ['keyboard', effort(0, 24)],
])('a form is filled in by %s', async (input, expected) => {
  const { ready, act, failure, read } = await openActing(FORM, { input });
  const total = effort(0);
  for (const action of [
    { kind: 'fill', target: 'Name', value: 'Ada' },
    { kind: 'type', target: 'Name', value: ' L' },
    { kind: 'type', value: 'é' },
    { kind: 'fill', target: 'Born', value: '1815-12-10' },
    { kind: 'fill', target: 'Bio', value: 'One\nTwo' },
    { kind: 'fill', target: 'Password', value: 'Tr0ub4dor&3' },
    { kind: 'select', value: 'norway' },
    { kind: 'check', target: 'Accept', checked: true },
    { kind: 'check', target: 'Accept', checked: true },
    { kind: 'select', target: 'Size', value: 'L' },
    { kind: 'select', target: 'Fruit', value: 'Pear' },
    { kind: 'upload', target: 'Add photo', files: [FILE] },
    { kind: 'upload', target: 'Letter', files: [FILE] },
  ]) {
    const { clicks, keys } = await act(action);
    total.clicks += clicks;
    total.keys += keys;
  }
  expect(
    await read('[...new FormData(document.forms[0]).values()].map((value) => value.name ?? value)'),
  ).toEqual([
    'Ada Lé',
    '1815-12-10',
    'One\nTwo',
    'Tr0ub4dor&3',
    'no',
    'on',
    'L',
    'Pear',
    'actions.test.ts',
    'actions.test.ts',
  ]);
  expect(await read('keys')).toBeGreaterThan('Ada L'.length);
  expect(total).toEqual(expected);
  if (input !== 'mouse') return;

  expect(JSON.stringify((await ready({ kind: 'wait' })).live.snapshot)).not.toContain('Tr0ub4dor');
  for (const [action, kind, reason] of [
    [
      { kind: 'expect', target: 'Tr0ub4dor&3 x' },
      'expectation-unmet',
      'The page does not show "[redacted] x".',
    ],
    [{ kind: 'expect', target: 'Ada' }, 'expectation-unmet', 'does not show "Ada"'],
    [{ kind: 'select', target: 'Country', value: 'Peru' }, 'target-missing', 'has no option "Peru"'],
    [{ kind: 'select', target: 'Country', value: 'Mu' }, 'target-unusable', 'is disabled'],
    [{ kind: 'fill', target: 'Fruit', value: 'x' }, 'target-unusable', 'is read-only'],
    [{ kind: 'fill', target: 'Add photo', value: 'x' }, 'target-unusable', 'takes no text'],
    [{ kind: 'fill', target: 'Born', value: 'May' }, 'unreadable', 'does not take that value'],
    [{ kind: 'upload', target: 'Letter', files: [FILE, FILE] }, 'target-unusable', 'one file only'],
    [{ kind: 'upload', target: 'Letter', files: [`${FILE}.gone`] }, 'runner-error', 'does not exist'],
    [{ kind: 'press', key: 'Entre' }, 'unreadable', 'is not a key'],
  ]) {
    expect.soft(await failure(action)).toMatchObject({ kind, reason: expect.stringContaining(reason) });
  }
  await act({ kind: 'fill', target: 'Name', value: '' });
  expect(await read('document.forms[0].name.value')).toBe('');
});

test('what opens outside the document is answered, counted and recorded', async () => {
  const { tab, act, click, failure, read } = await openActing({
    '/': page(`<button onclick="alert('Stored')">Alert</button><button onclick="answer = confirm('Sure?')">Confirm</button>
      <button onclick="answer = prompt('Name?')">Prompt</button><a href="/file">Export</a>
      <button onclick="window.open('/next')">Window</button><input type="file" aria-label="File"><a href="/next" target="_blank">Tab</a>`),
    '/file': (_request, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=a.csv' }).end('a'),
    '/next': page('Next'),
  });
  expect((await failure({ kind: 'back' })).kind).toBe('navigation-failed');
  expect(await click('Alert')).toEqual(effort(1, 0, 1));
  await act({ kind: 'expect', target: 'Stored' });
  await click('Confirm');
  expect([await read('answer'), tab.notes.at(-1)]).toEqual([false, expect.stringContaining('"Sure?"')]);

  answerNextDialog(tab, { accept: true });
  await click('Confirm');
  await act({ kind: 'dialog', accept: true });
  expect([await read('answer'), awaitsDialog(tab)]).toEqual([true, false]);
  await act({ kind: 'dialog', accept: true, text: 'Ada' });
  await click('Prompt');
  expect(await read('answer')).toBe('Ada');

  for (const target of ['Export', 'Window', 'File']) await click(target);
  await expect
    .poll(() =>
      tab.happenings
        .slice(4)
        .map(({ kind }) => kind)
        .sort(),
    )
    .toEqual(['download', 'file-chooser', 'popup']);
  await click('Tab');
  await act({ kind: 'expect-url', url: '/next' });
  await act({ kind: 'reload' });
  await act({ kind: 'back' });
  await act({ kind: 'expect', target: 'Export' });
  expect((await failure({ kind: 'expect-url', url: '/next' })).kind).toBe('expectation-unmet');
  expect((await failure({ kind: 'goto', url: 'about:blank' })).kind).toBe('unreadable');
  await expect(act({ kind: 'goto', url: '/missing' })).rejects.toBeInstanceOf(BlockedError);
});

test('a toast counts until the next act, and keys and scrolling move the page', async () => {
  const { tab, act, click, failure, read } = await openActing(
    page(`<p id="old">Draft</p><p id="toast"></p><input aria-label="Note">
    <button onclick="old.remove(); toast.innerHTML = 'All <b>saved</b><i hidden>Secretly</i>'; setTimeout(() => toast.textContent = '', 300)">Save</button>
    <h2 style="margin:2000px 0">Middle</h2>`),
  );
  await click('Save');
  await tab.page.locator('#toast:empty').waitFor({ state: 'attached' });
  await act({ kind: 'expect', target: 'All saved', absent: true });
  await act({ kind: 'expect', target: 'all saved' });
  for (const target of ['Draft', 'Secretly']) await failure({ kind: 'expect', target });
  expect((await failure({ kind: 'expect', target: 'Middle', absent: true })).reason).toContain('still shows');

  const scrollAfter = async (action) => act(action).then(() => read('scrollY'));
  expect(await scrollAfter({ kind: 'press', key: 'Space', target: 'Note' })).toBe(0);
  await failure({ kind: 'expect', target: 'All saved' });
  await click('Test page');
  expect(await scrollAfter({ kind: 'press', key: 'PageDown' })).toBe(700);
  expect(await scrollAfter({ kind: 'press', key: 'Space' })).toBe(1400);
  expect(await scrollAfter({ kind: 'scroll', to: 'up' })).toBe(700);
  expect(await scrollAfter({ kind: 'scroll', to: 'bottom' })).toBeGreaterThan(3000);
  expect(await scrollAfter({ kind: 'scroll', to: { target: 'Middle' } })).toBeCloseTo(1750, -2.5);
});

test.each([
  ['/cart', 'http://h', 'http://h/cart'],
  ['/cart?a=1', 'http://h/shop', 'http://h/shop/cart?a=1'],
  ['cart', 'http://h/shop/', 'http://h/shop/cart'],
  ['/shop/cart', 'http://h/shop/', 'http://h/shop/cart'],
  ['/shopping', 'http://h/shop/', 'http://h/shop/shopping'],
  ['/cart', 'http://h/shop/app.html', 'http://h/shop/cart'],
  ['/', 'http://h/shop/app.html', 'http://h/shop/app.html'],
  ['/#/done', 'http://h/shop/', 'http://h/shop/#/done'],
  ['https://other/x', 'http://h/shop/', 'https://other/x'],
])('%s under %s is %s', (address, base, resolved) => {
  expect(resolveAddress(address, base)).toBe(resolved);
});

test.each(['mouse', 'keyboard'])('a list drawn in place of a select is worked by %s', async (input) => {
  const { act, read } = await openActing(
    page(`<div><label for="real">State</label><select id="real" hidden><option>Ohio<option>Utah</select>
    <span id="drawn" role="combobox" tabindex="0" onclick="list.hidden = false" onkeyup="event.key === 'Enter' && this.click()">Ohio</span></div>
    <div id="list" hidden onclick="drawn.textContent = event.target.textContent"><button>Ohio</button><button>Utah</button></div>`),
    { input },
  );
  await act({ kind: 'select', target: 'State', value: 'Utah' });
  expect(await read('drawn.textContent')).toBe('Utah');
});

test('a page sees no part of a secret before the whole, unless it takes one character in each box', async () => {
  const { act, read } = await openActing(
    page(`<input type="password" aria-label="Password" oninput="log.push(this.value)" onkeyup="log.push('up')">
    <p oninput="log.push(event.target.value); event.target.nextSibling?.focus()"><input type="password" aria-label="PIN" maxlength="1"><input maxlength="1"><input maxlength="1"></p>
    <script>log = []</script>`),
  );
  await act({ kind: 'fill', target: 'Password', value: 'Tr0ub4dor&3' });
  await act({ kind: 'fill', target: 'PIN', value: '481' });
  expect(await read('log')).toEqual(['Tr0ub4dor&3', 'up', '4', '8', '1']);
});
