import { expect, test } from 'vitest';
import { checkSelector, matchAll } from '../../src/facts/match.js';
import { selectorOf } from '../../src/facts/selector.js';
import { capturePage } from '../support/browser.js';

/** Gives every element a `data-n` that no selector uses, to tell which one a selector found. */
const NUMBERING = `<script>{
  let next = 0;
  const number = (root) => root.querySelectorAll('*').forEach((el) => {
    el.setAttribute('data-n', location.pathname + next++);
    if (el.shadowRoot) number(el.shadowRoot);
  });
  document.querySelectorAll('[data-random]').forEach((el) => {
    el.id = 'field-' + Math.random().toString(36).slice(2) + next++;
    el.className = 'css-1' + Math.random().toString(36).slice(2);
  });
  number(document);
}</script>`;

const shadow = (html, mode = 'open') => `<template shadowrootmode="${mode}">${html}</template>`;

const AWKWARD = {
  '/': `<!doctype html><title>Selectors</title>
    <p id="twice">a</p><p id="twice">b</p><p id="1 odd:id">c</p><p class="md:w-1/2 [&>p]:mt-4">d</p>
    <button data-testid='say "hi" \\ >> there'>e</button><button data-testid="row-2">f</button>
    <button aria-label="Close" class="btn active">g</button><input type="TEXT"><input type="text" name="a[b]">
    <div><input data-random><input data-random></div><o:p>h</o:p><o:p>i</o:p>
    <div class="card"><div class="card"><a href="/x">j</a></div><a href="/x">k</a></div>
    <details><p>l</p><summary>m</summary><p>n</p></details><select><option>o<option>p</select>
    <svg viewBox="0 0 9 9"><linearGradient/><linearGradient/><clipPath/>
      <foreignObject width="9" height="9"><p>q</p></foreignObject><a href="/x"><text>r</text></a></svg>
    <x-card>${shadow(`<div id="twice"><slot name="late"></slot></div><div><slot></slot></div>
        <x-inner>${shadow('<b>s</b><slot></slot>')}<slot name="deep"></slot></x-inner>`)}
      <div>first</div><div slot="late">second</div><b slot="deep">third</b><div>fourth</div></x-card>
    <x-safe>${shadow('<button class="secret">t</button><p><slot></slot></p>', 'closed')}<i>u</i><i>v</i></x-safe>
    <iframe src="/outer"></iframe><iframe src="/inner?again"></iframe>${NUMBERING}`,
  '/outer': `<p id="twice">w</p><iframe title="Inner" src="/inner"></iframe>${NUMBERING}`,
  '/inner': `<p class="Note">quirks</p><p class="note">mode</p>${NUMBERING}`,
};

function find(tab, { selector, frames }) {
  const scope = frames.reduce((outer, frame) => outer.frameLocator(frame), tab.page);
  return scope.locator(selector).evaluateAll((found) => found.map((el) => el.getAttribute('data-n')));
}

test('each selector finds exactly its element, after a reload too', async () => {
  const { page, tab } = await capturePage(AWKWARD);
  await tab.page.reload();
  const reachable = page.elements.filter((el) => !el.flags.includes('sealed'));
  expect(reachable.map((el) => selectorOf(el).frames.length)).toContain(2);

  for (const el of reachable) {
    const address = selectorOf(el);
    expect(await find(tab, address), address.selector).toEqual([el.attrs['data-n']]);
    const matches = matchAll(page, address.selector).filter((match) => match.root === el.root);
    expect(
      matches.map((match) => match.index),
      address.selector,
    ).toEqual([el.index]);
  }

  const sealed = page.elements.find((el) => el.attrs.class === 'secret');
  expect(selectorOf(sealed)).toEqual({ selector: 'x-safe', frames: [] });
  expect(['[data-testid="row-2"]', 'button[aria-label="Close"]']).toEqual(
    matchAll(page, '[data-testid=row-2], .btn').map((el) => selectorOf(el).selector),
  );

  for (const css of ['#twice', 'x-card > div', 'x-card b', 'p + p', 'div:has(> a)', '.secret', '[viewBox]']) {
    const ours = matchAll(page, css).filter((el) => !el.root.parent);
    const theirs = await find(tab, { selector: css, frames: [] });
    expect(ours.map((el) => el.attrs['data-n']).sort(), css).toEqual(theirs.sort());
  }
  expect(matchAll(page, 'p#twice').map((el) => el.attrs['data-n'].replace(/\d+/, ''))).toEqual([
    '/',
    '/',
    '/outer',
  ]);
});

test.each(['', 'a[', 'p >', '> p', 'a,', 'p::before', 'p:no-such-thing'])(
  'refuses the selector %j',
  (css) => {
    expect(() => checkSelector(css)).toThrow(
      expect.objectContaining({ name: 'UserError', code: 'bad-selector' }),
    );
  },
);
