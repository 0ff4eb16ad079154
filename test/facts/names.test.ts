import { expect, test } from 'vitest';
import { matchAll } from '../../src/facts/match.js';
import { labelOf, nameOf, textOf } from '../../src/facts/names.js';
import { isDisabled, roleOf } from '../../src/facts/roles.js';
import { capturePage } from '../support/browser.js';

/** The element marked `it` in each fragment, with its role and name. */
const NAMED = [
  ['<button it>Sa<b>ve</b> <span hidden>all</span><i aria-hidden="true">x</i></button>', 'button', 'Save'],
  ['<button it hidden><div>Not</div><div>shown</div></button>', 'button', 'Not shown'],
  ['<a it href="/" role="none"><img alt="Home"></a>', 'link', 'Home'],
  ['<button it><svg><title>Close</title></svg></button>', 'button', 'Close'],
  [
    '<b id="a">Due</b><b id="b" hidden>date</b><input it aria-labelledby="a b" title="No">',
    'textbox',
    'Due date',
  ],
  ['<label>Size <select it><option>Large</select></label>', 'combobox', 'Size'],
  ['<label for="c">Agree</label><input it id="c" type="checkbox">', 'checkbox', 'Agree'],
  ['<p><template shadowrootmode="open"><input it id="c" placeholder="Own"></template></p>', 'textbox', 'Own'],
  ['<p><template shadowrootmode="open"><button it><slot></slot></button></template>Pay</p>', 'button', 'Pay'],
  ['<input it type="submit">', 'button', 'Submit'],
  ['<fieldset it><legend>Billing</legend></fieldset>', 'group', 'Billing'],
  ['<div it role="unknown tab">One</div>', 'tab', 'One'],
  ['<header it>Top</header>', 'banner', ''],
  ['<article><header it>Top</header></article>', undefined, ''],
  ['<table><tr><th it>Total<td>1</table>', 'rowheader', 'Total'],
  ['<table role="presentation"><tr><td it>1</table>', undefined, ''],
  ['<a it>Nowhere</a>', undefined, ''],
];

test('roles and accessible names', async () => {
  const { page } = await capturePage(
    `<!doctype html>${NAMED.map(([html]) => `<div>${html}</div>`).join('')}`,
  );
  expect(matchAll(page, '[it]').map((el, place) => [NAMED[place][0], roleOf(el), nameOf(el)])).toEqual(NAMED);
});

test('text, labels and disabled controls', async () => {
  const { page } = await capturePage(`<!doctype html>
    <div id="text"><h2 style="text-transform:uppercase">One</h2>t<b>w</b>o<br>three <i>four</i> <i>five</i>
      <p hidden>no</p><p style="visibility:hidden">no</p><style>p{}</style></div>
    <img src="/img/logo.3fa9c1d2.png"><div class="mt-4 card"></div>
    <fieldset disabled><legend><input name="free"></legend><input name="held"></fieldset>
    <button disabled><span title="inside">x</span></button><div aria-disabled="true"><a href="/" title="aria">y</a></div>`);
  const all = (css) => matchAll(page, css);

  expect(all('#text').map(textOf)).toEqual(['ONE two three four five']);
  expect(all('h2, img, .card').map(labelOf)).toEqual(['heading "ONE"', 'img "logo.png"', 'div.card']);
  expect(all('input, [title]').map(isDisabled)).toEqual([false, true, true, true]);
});
