import { expect, test } from 'vitest';
import { modalOf, overlayOf } from '../../src/facts/overlays.js';
import { capturePage } from '../support/browser.js';
import { page as pageAround } from '../support/site.js';

const FIXED = 'position:fixed;background:#fff';
const HUNG = 'position:absolute;top:100%;background:#fff';

/** The kind of overlay that the element marked `it` is part of. */
const KINDS = [
  ['dialog', `<div style="${FIXED};inset:30%"><p it>Delete the plant?</p></div>`],
  ['dialog', '<div style="position:fixed;inset:0;background:#0008"><p it>Sure?</p></div>'],
  ['backdrop', '<div it style="position:fixed;inset:0;background:#000;opacity:.5"></div>'],
  ['bar', `<div style="${FIXED};inset:auto 0 0"><a it href="/">Cookie policy</a></div>`],
  ['bar', '<div style="position:sticky;top:0"><b it>Orders</b></div>'],
  ['consent', `<div style="${FIXED};inset:auto 0 0">Wir verwenden Cookies. <button it>Gut</button></div>`],
  ['drawer', `<div it style="${FIXED};inset:0 auto 0 0;width:200px">Filters</div>`],
  ['toast', `<div it role="status" style="${FIXED};top:9px;right:9px">Saved</div>`],
  ['floating', `<button it style="${FIXED};bottom:9px;right:9px">Chat</button>`],
  ['menu', '<button aria-expanded="true">More</button><ul style="position:absolute"><li it>Edit</ul>'],
  ['menu', `<div style="position:relative">More<div style="${HUNG}"><a it href="/">Edit</a></div></div>`],
  ['tooltip', '<div style="position:absolute"><i></i><div it role="tooltip">Net</div></div>'],
  [undefined, '<div it role="dialog">An example in the flow</div><p>More</p>'],
  [undefined, `<div style="${FIXED};inset:0"><p it>The whole app</p></div>`],
  [undefined, '<div it style="position:fixed;inset:0;z-index:-1;background:#0002"></div>'],
  [
    undefined,
    '<p style="position:relative">Photo<b it style="position:absolute;top:0;background:red">New</b></p>',
  ],
];

test('tells the kinds of overlay apart', async () => {
  const { page } = await capturePage(pageAround(KINDS.map(([, html]) => html).join('')));
  const kinds = page.elements.filter((el) => 'it' in el.attrs).map((el) => overlayOf(el)?.kind);
  expect(kinds).toEqual(KINDS.map(([kind]) => kind));
});

test('knows the dialog that shuts off the page', async () => {
  const html = '<dialog open>Note</dialog><dialog id="ask">Sure?</dialog><script>ask.showModal()</script>';
  const { page } = await capturePage(pageAround(html));
  expect(modalOf(page)?.node.attrs.id).toBe('ask');
});
