import { expect, test } from 'vitest';
import { findTargets } from '../../src/facts/targets/find.js';
import { describeRivals, nearestTargets } from '../../src/facts/targets/nearest.js';
import { findShown } from '../../src/facts/targets/shown.js';
import { capturePage } from '../support/browser.js';
import { page } from '../support/site.js';

const HIDDEN = 'position:absolute;width:1px;height:1px;clip:rect(0 0 0 0);overflow:hidden';

function expectTargets(captured, rows) {
  for (const [purpose, target, ids, role] of rows) {
    const found = findTargets(captured, { purpose, target, role }).map(
      ({ node }) => node.attrs.id ?? node.tag,
    );
    expect.soft(found.join(' '), `${purpose} ${target}`).toBe(ids);
  }
}

test('words lead to the element that the action needs', async () => {
  const { page: captured } = await capturePage(
    page(`<h2 id="title">Sign in</h2><button id="sign-in">Sign in now</button>
    <button id="save"><b>Save</b></button><button id="shout">SAVE</button><button id="draft">Save draft</button>
    <button id="hidden" hidden>Publish</button><button id="publish">Publish →</button>
    <button id="off" disabled>Next</button><button id="next">Next</button>
    <button id="close" aria-label="Close">×</button><input id="send" type="submit" value="Don’t send">
    <p><a id="docs" href="/docs">Docs</a> <a href="docs">Docs</a> <a id="m1" href="#">More</a> <a id="m2" href="#">More</a>
    <p><a id="help-link" href="/help">Help</a> <button id="help-button">Help</button>
    <div onclick="" style="cursor:pointer"><span id="card">Open card</span></div><p>Open card</p>
    <p><label>Email * <input id="email"></label> <label>Email again <input id="again"></label> <a id="mail" href="/m">Email</a>
    <p><input id="query" placeholder="Search"><button id="search">Search</button></p>
    <div><div>Nickname</div><input id="nick"><div>City</div><input id="city"></div>
    <div id="editor" contenteditable aria-label="Notes">Old</div>
    <ul><li><input id="milk" type="checkbox" style="opacity:0"><label id="milk-text">Buy milk</label><button id="d1">Delete</button>
    <li><input id="eggs" type="checkbox"><label>Buy eggs</label><button id="d2">Delete</button><li id="bare">No box</ul>
    <label><input id="terms" type="checkbox" style="display:none"><span>I agree to the <a id="legal" href="/t">terms</a></span></label>
    <p><input id="tea" type="checkbox"><span>Tea</span><input id="coffee" type="checkbox"><span>Coffee</span>
    <div><template shadowrootmode="open"><button id="shadow"><slot></slot></button></template>Slotted</div>
    <iframe srcdoc="<button id=framed>Pay</button>"></iframe><a href="#prices">Prices</a><h2 id="prices">Prices</h2>
    <button aria-label="Dismiss">✕</button><button id="dismiss">Dismiss</button><button id="cjk">保存する</button>`),
  );
  expectTargets(captured, [
    ['click', 'Sign in', 'sign-in'],
    ['click', 'Save', 'save'],
    ['click', 'SAVE', 'shout'],
    ['click', 'draft', 'draft'],
    ['click', 'raft', ''],
    ['click', 'publish', 'publish'],
    ['click', 'Next', 'next'],
    ['click', 'Close', 'close'],
    ['click', '×', 'close'],
    ['click', "Don't send", 'send'],
    ['click', 'Dismiss', 'dismiss'],
    ['click', 'Docs', 'docs'],
    ['click', 'More', 'm1 m2'],
    ['click', 'Help', 'help-link help-button'],
    ['click', 'Help', 'help-link', 'link'],
    ['click', 'Open card', 'card'],
    ['click', 'Open card', 'card', 'button'],
    ['click', 'Search', 'search'],
    ['click', 'Buy milk', 'milk-text'],
    ['click', 'Delete', 'd1 d2'],
    ['click', 'terms', 'legal'],
    ['click', 'Slotted', 'shadow'],
    ['click', 'Pay', 'framed'],
    ['click', '保存', 'cjk'],
    ['click', 'css=li:nth-child(2) button', 'd2'],
    ['click', '', ''],
    ['fill', 'email', 'email'],
    ['fill', 'Search', 'query'],
    ['fill', 'Nickname', 'nick'],
    ['fill', 'City', 'city'],
    ['fill', 'Notes', 'editor'],
    ['check', 'Buy milk', 'milk'],
    ['check', 'eggs', 'eggs'],
    ['check', 'No box', 'bare'],
    ['check', 'I agree', 'terms'],
    ['check', 'Tea', 'tea'],
    ['check', 'Coffee', 'coffee'],
    ['see', 'Prices', 'prices'],
  ]);
  expect(nearestTargets(captured, 'Save drfat', 'click')[0]).toBe('button "Save draft"');
  const rivals = findTargets(captured, { purpose: 'click', target: 'Delete' }).map(({ node }) => node);
  expect(describeRivals(rivals)[1]).toMatch(/^button "Delete" in "Buy eggs.*" \(css=.+\)$/);
});

test('an open modal wins over the page behind it', async () => {
  const { page: captured } = await capturePage(
    page(`<button>Delete</button><button id="behind">Archive</button><input aria-label="Name">
    <dialog><p>This skips the archive.</p><label>New name <input id="name"></label><button id="confirm">Delete it</button></dialog>
    <script>document.querySelector('dialog').showModal()</script>`),
  );
  expectTargets(captured, [
    ['click', 'Delete', 'confirm'],
    ['fill', 'Name', 'name'],
    ['click', 'Archive', 'behind'],
  ]);
});

test('an expectation is met only by what a person can see', async () => {
  const { page: captured } = await capturePage(
    page(`<p><strong>11</strong> <span>item</span>s\n left</p><dl><dt>Total<dd>$40</dl><p>Unsaved</p>
    <p hidden>Gone</p><p style="opacity:0">Faded</p><p style="${HIDDEN}">Spoken</p><details><summary>More</summary>Folded</details>
    <div style="position:relative">Buried<div style="position:absolute;inset:0;background:#fff"></div></div>
    <input aria-label="City" value="Oslo"><input id="typed" aria-label="Name" value="Ada"><select><option>Red<option>Blue</select>
    <p style="margin-top:2000px">Far down</p>`),
  );
  const typedInto = captured.elements.filter(({ attrs }) => attrs.id === 'typed');
  const shows = (target, role) => findShown(captured, { target, role, typedInto }) !== undefined;
  const seen = ['11 ITEMS  left', 'Total $40', 'Far down', 'Oslo', 'Name', 'Red', 'css=dl'];
  const unseen = [
    '1 item',
    'saved',
    'Gone',
    'Faded',
    'Spoken',
    'Folded',
    'Buried',
    'Ada',
    'Blue',
    'css=[hidden]',
  ];
  expect([...seen, ...unseen].filter((target) => shows(target))).toEqual(seen);
  expect([shows('Ada', 'textbox'), shows('Test page', 'heading'), shows('Total', 'heading')]).toEqual([
    true,
    true,
    false,
  ]);
});
