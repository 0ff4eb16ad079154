import { test } from 'vitest';
import { dialogEscape } from '../../../src/checks/accessibility/keyboard/dialog-escape.js';
import { keyIgnored } from '../../../src/checks/accessibility/keyboard/key-ignored.js';
import { api, click, walkRow } from '../../support/walk.js';

// The trials leave their tab offline, so each row needs a tab of its own, which settings give it.
const walk = async (row) => {
  const { played, requests } = await walkRow([dialogEscape, keyIgnored], { settings: {}, ...row });
  const found = played
    .flatMap(({ report }) => report.observations)
    .map(({ rule, occurrence }) => [rule.id, rule.severity, occurrence.selector, occurrence.measured?.keys]);
  return { played, found, posts: requests.filter(({ method }) => method === 'POST') };
};

const dialogs = `<button id="deaf" onclick="a.hidden = false; a.lastChild.focus()">Share</button>
  <button id="loose" onclick="b.hidden = false; b.lastChild.focus()">Edit</button>
  <button id="native" onclick="c.showModal()">Rename</button>
  <style>[role=dialog]{position:fixed;inset:30%;background:#fff}</style>
  <div id="a" role="dialog" aria-modal="true" hidden><button onclick="a.hidden = true; deaf.focus()">Done</button></div>
  <div id="b" role="dialog" aria-modal="true" hidden onkeydown="b.hidden = event.key === 'Escape'"><button>Save</button></div>
  <dialog id="c"><button onclick="c.close()">Keep</button></dialog>`;

test.concurrent('tries Escape in each dialog that the journey opened, once it is over', async ({
  expect,
}) => {
  const steps = ['Share', 'Done', 'Rename', 'Keep', 'Edit'].map(click);
  const { played, found } = await walk({ html: dialogs, steps });
  expect(played.map(({ step }) => [step.play.status, step.probed])).toEqual([
    ...Array(4).fill(['pass', undefined]),
    ['pass', true],
  ]);
  expect(found.sort()).toEqual([
    ['dialog-escape', 'low', '#deaf', undefined],
    ['dialog-escape', 'medium', '#loose', undefined],
  ]);
});

test.concurrent('presses Space and Enter on custom controls, and repeats no request', async ({ expect }) => {
  const control = (id, keys) =>
    `<div id="${id}" class="${id}" role="button" tabindex="0" onclick="buy()"
      onkeydown="if (${keys}.includes(event.key)) buy()">${id}</div>`;
  const { found, posts } = await walk({
    html: `${control('both', "['Enter', ' ']")}${control('half', "['Enter']")}${control('none', '[]')}
      <script>const buy = () => fetch('/buy', { method: 'POST' })</script>`,
    routes: { '/buy': api(200) },
    steps: [click('both')],
    conditions: { network: 'slow' },
  });
  expect(found.sort()).toEqual([
    ['key-ignored', 'high', '#none', 'Enter, Space'],
    ['key-ignored', 'low', '#half', 'Space'],
  ]);
  expect(posts).toHaveLength(1);
});

test.concurrent('leaves the last step alone when probes are off', async ({ expect }) => {
  const { played, found } = await walk({
    html: dialogs,
    steps: [click('Share')],
    settings: { probes: false },
  });
  expect([played[0].step.probed, found]).toEqual([undefined, []]);
});
