import { expect, test } from 'vitest';
import { page, serve } from '../support/site.js';
import { effort, openActing } from './acting.js';

const KEYBOARD = { input: 'keyboard', zoom: 2 };
const LOG = `<script>log = []; addEventListener('click', (e) => log.push(e.target.textContent));
  addEventListener('pointermove', () => log.push('pointer')); addEventListener('message', (e) => log.push(e.data))</script>`;

test('the keyboard gets there by Tab and arrows, and every key counts', async () => {
  const other = await serve({
    '/': `<button>One</button><button onclick="parent.postMessage('Pay', '*')">Pay</button>`,
  });
  const links = Array.from(
    { length: 200 },
    (_, at) => `<p><a href="#${at}" onclick="return false">Link ${at}</a>`,
  );
  const { ready, act, click, read } = await openActing(
    page(`${LOG}<style>.skip:not(:focus){position:absolute;left:-999px} li:not(:focus-within) .more{display:none}</style>
    <button class="skip">Skip</button>
    <div role="tablist" onkeydown="if (event.key === 'ArrowRight') event.target.nextElementSibling?.focus()">
      <button role="tab">A</button><button role="tab" tabindex="-1">B</button><button role="tab" tabindex="-1">C</button></div>
    <ul><li><input type="checkbox"> Milk <button class="more">Remove</button></ul>
    <div><template shadowrootmode="closed"><button>Other</button><button onclick="log.push('Sealed')">Sealed</button></template></div>
    <iframe src="http://localhost:${other.port}/"></iframe>${links.join('')}`),
    KEYBOARD,
  );
  expect(await read('[innerWidth, innerHeight, devicePixelRatio]')).toEqual([640, 400, 2]);
  expect(await click('Skip')).toEqual(effort(0, 2));
  expect(await click('C')).toEqual(effort(0, 4));
  expect(await act({ kind: 'hover', target: 'Milk' })).toEqual(effort(0, 1));
  expect(await click('Remove')).toEqual(effort(0, 2));
  expect(await click('Sealed')).toEqual(effort(0, 3));
  expect(await click('Pay')).toEqual(effort(0, 3));
  const { live, node, commit } = await ready({ kind: 'click', target: 'Link 199' });
  expect(node.flags).toContain('focused');
  expect(node.box.y - live.snapshot.scroll.y).toBeLessThan(400);
  expect(await commit()).toEqual(effort(0, 201));
  expect(await click('Link 197')).toEqual(effort(0, 3));
  expect(await read('log.filter(Boolean).join()')).toBe('Skip,C,Remove,Sealed,Pay,Link 199,Link 197');
});

test('what Tab cannot reach fails the step', async () => {
  const { click, failure, read } = await openActing(
    page(`<a href="/a">First</a><div onclick="">Mouse only</div><input aria-label="Code" id="code"><button>Beyond</button>
    <label><input type="checkbox" hidden>Styled</label><dialog><button>OK</button></dialog>`),
    KEYBOARD,
  );
  const failing = (target) => failure({ kind: 'click', target });
  expect(await failing('Mouse only')).toMatchObject({
    kind: 'keyboard-unreachable',
    reason: 'The keyboard cannot reach div "Mouse only": Tab goes round 3 stops without it.',
    effort: { clicks: 0, keys: expect.toSatisfy((keys) => keys > 3) },
  });
  expect((await failure({ kind: 'check', target: 'Styled', checked: true })).kind).toBe(
    'keyboard-unreachable',
  );
  await click('Code');
  await read(`code.addEventListener('keydown', (event) => event.preventDefault())`);
  expect((await failing('Beyond')).reason).toContain('the focus is trapped in textbox "Code"');
  await read(`document.querySelector('dialog').showModal()`);
  expect(await failing('First')).toMatchObject({
    kind: 'target-unusable',
    reason: expect.stringContaining('covered by dialog'),
  });
});

test('a touch screen taps and cannot hover, and a slow network is slow', async () => {
  const { act, click, failure, read } = await openActing(
    {
      '/': page(`<style>p:not(:hover) a{display:none}</style><p>Menu <a href="/x">Inside</a></p>
      <button onpointerdown="window.by = event.pointerType" ondblclick="window.twice = true">Tap</button>`),
      '/data': 'x'.repeat(100_000),
    },
    {
      input: 'touch',
      network: 'slow',
      viewport: { width: 375, height: 667 },
      colorScheme: 'dark',
      reducedMotion: true,
    },
  );
  const media =
    '(hover: none) and (pointer: coarse) and (prefers-color-scheme: dark) and (prefers-reduced-motion)';
  expect(await read(`[innerWidth, matchMedia('${media}').matches]`)).toEqual([375, true]);
  await act({ kind: 'hover', target: 'Menu' });
  expect((await failure({ kind: 'click', target: 'Inside' })).kind).toBe('target-missing');
  await click('Tap', { double: true });
  expect(await read('[by, window.twice]')).toEqual(['touch', true]);
  // A lower bound, which a busy machine cannot break: 300 ms of latency and 500 ms for the bytes.
  const fetching = `(async (start) => { await (await fetch('/data')).text(); return Date.now() - start })(Date.now())`;
  expect(await read(fetching)).toBeGreaterThan(700);
});
