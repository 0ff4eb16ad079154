import { expect, test } from 'vitest';
import { locatorOf } from '../../src/facts/locator.js';
import { matchAll } from '../../src/facts/match.js';
import { pageOf } from '../../src/facts/page.js';
import { likeSiblingsOf, repeatItemOf } from '../../src/facts/repeats.js';
import { selectorOf } from '../../src/facts/selector.js';
import { capturePage, PHONE } from '../support/browser.js';

const icon = (path) => `<svg viewBox="0 0 9 9" width="9"><path d="${path}"/></svg>`;

/** One shop, as a build makes it. Elements with the same `it` are repeats of one component. */
function shop({ hash, people, products, wrap = (html) => html, news = '', minutes }) {
  const made = `id="radix-:r${hash}:" class="css-${hash} Shop_part__${hash} mt-${minutes}"`;
  const row = (name, place) => `<tr it="row" id="row-${hash}${place}">
    <td><a it="customer" href="/people/${name}">${name}</a><td it="total">$${place}.50
    <td>${wrap(`<button it="edit" aria-label="Edit ${name}">${icon('M1 1h7')}</button>`)}
      <button it="remove">Entfernen</button><button it="row-icon">${icon('M2 2v5')}</button>`;
  const card = (name, place) =>
    wrap(`<div it="card" class="product"><img it="photo" src="/${name}.png"><h3 it="title">${name}</h3>
      ${place === 1 ? '<span class="badge">New</span>' : ''}<button it="buy">Add to cart</button></div>`);
  const field = (name) => `<div class="field"><span>${name}</span><input it="${name}"></div>`;
  return {
    '/': `<!doctype html><style>@media (width < 600px) { .wide { display: none } a { text-transform: uppercase } }</style>
    <header>${news}${wrap(`<button it="menu" ${made}>${icon('M0 0h9')}</button>`)}
      <button it="search" ${made}>${icon('M0 0v9')}</button><button it="bell"><i class="fa fa-fw fa-bell"></i></button>
      <a it="account" href="/me">My <span class="wide">account</span></a>
      <img it="logo" src="/logo.${hash}c0ffee.png"></header>
    <main>${news}${wrap(wrap(`<div it="status" ${made}>Updated ${minutes} min ago</div>`))}
      <table><caption>Orders</caption><tr><th it="column">Customer<th>Total<th>Actions${people.map(row).join('')}</table>
      <div it="grid" class="products">${products.map(card).join('')}</div>
      <h2>Team</h2><ul>${people.map((name) => `<li it="member">${name}`).join('')}</ul>
      <h2>Stock</h2><ul>${products.map((name) => `<li it="stock">${name}`).join('')}</ul>
      <section><h2>Billing</h2>${wrap('<button it="save-billing">Save</button>')}</section>
      <section><h2>Shipping</h2>${news}<button it="save-shipping">Save</button></section>
      <form>${['City', 'Street', 'Country'].map(field).join('')}
        <input it="basic" type="radio" name="plan" value="basic"><input it="pro" type="radio" name="plan" value="pro"></form>
      <x-pay><template shadowrootmode="open"><button it="pay"><slot></slot></button></template>Pay</x-pay>
      <iframe title="Help" src="/help"></iframe></main>`,
    '/help': `${news}<button it="help">Save</button>`,
  };
}

function locatorsOf(page) {
  const pairs = matchAll(page, '[it]').map((el) => `${el.attrs.it} = ${locatorOf(el)}`);
  return [...new Set(pairs)];
}

// Users store fingerprints: a change to this list is a breaking change.
const LOCATORS = [
  'menu = banner › button[icon=e90742]',
  'search = banner › button[icon=f85c52]',
  'bell = banner › button[icon=bell]',
  'account = banner › link "My account"',
  'logo = banner › img[file=logo.png]',
  'status = main › div "Updated # min ago"',
  'column = main › table "Orders" › columnheader "Customer"',
  'row = main › table "Orders" › row',
  'customer = main › table "Orders" › row › cell "Customer" › link',
  'total = main › table "Orders" › row › cell "Total"',
  'edit = main › table "Orders" › row › cell "Actions" › button "Edit"',
  'remove = main › table "Orders" › row › cell "Actions" › button "Entfernen"',
  'row-icon = main › table "Orders" › row › cell "Actions" › button[icon=d79f37]',
  'grid = main › div.products',
  'card = main › item.product › div.product',
  'photo = main › item.product › img',
  'title = main › item.product › heading',
  'buy = main › item.product › button "Add"',
  'member = main › listitem',
  'stock = main › listitem under "Stock"',
  'save-billing = main › button "Save"',
  'save-shipping = main › button "Save" under "Shipping"',
  'City = main › textbox',
  'Street = main › textbox near "Street"',
  'Country = main › textbox near "Country"',
  'basic = main › radio[name=plan][value=basic]',
  'pro = main › radio[name=plan][value=pro]',
  'pay = main › x-pay › button "Pay"',
  'help = main › iframe "Help" › button "Save"',
];

test('locators survive a rebuild, new siblings, wrappers, other data and another viewport', async () => {
  const before = await capturePage(
    shop({ hash: '1a2b3', people: ['Ada'], products: ['Tea', 'Jam', 'Oil'], minutes: 3 }),
  );
  const after = await capturePage(
    shop({
      hash: '9f8e7',
      people: ['Grace Hopper', 'Ada', 'Alan', 'Edsger'],
      products: ['Rice', 'Salt', 'Tea', 'Jam', 'Oil'],
      minutes: 12,
      wrap: (html) => `<div>${html}</div>`,
      news: `<p>Sale!</p><button>${icon('M4 4h1')}</button>`,
    }),
    { viewport: PHONE },
  );
  expect(locatorsOf(before.page)).toEqual(LOCATORS);
  expect(locatorsOf(after.page)).toEqual(LOCATORS);

  const [title] = matchAll(after.page, '[it=title]');
  expect(likeSiblingsOf(repeatItemOf(title))).toHaveLength(5);
});

test('elements that are not repeats never share a locator, however alike or deep', async () => {
  const long = 'The same long opening words, which go on and on';
  const nest = (html, depth) =>
    depth === 0 ? html : nest(`<section aria-label="${long}">${html}</section>`, depth - 1);
  const around = (name) => nest(`<nav aria-label="${name}">${nest('<button>Go</button>', 8)}</nav>`, 8);
  const { page } = await capturePage(`<!doctype html>
    <button></button><button></button><button></button><div><div><div></div></div></div>
    <div><button>Yes</button></div><div><button>No</button></div><div><button>Maybe</button></div>
    <a href="/">1</a><a href="/">2</a><a href="/">3</a><p>${long} one</p><p>${long} two</p>
    <div class="card"><h2>Chart</h2><canvas></canvas><p>a</p></div><div class="card"><h2>Note</h2><p>b</p></div>
    <div class="card"><h2>Form</h2><input></div>
    <button data-testid="tool">Cut</button><button data-testid="tool">Paste</button>
    ${around('One')}${around('Two')}`);

  const locators = page.elements.map(locatorOf);
  expect(locators.filter((locator, place) => locators.indexOf(locator) !== place)).toEqual([]);
  expect(Math.max(...locators.map((locator) => Array.from(locator).length))).toBe(256);
});

test('a table of 10,000 rows at the bottom of 20,000 wrappers', () => {
  const nodes = [{ parent: -1, tag: 'html' }];
  const add = (parent, tag, text?) => nodes.push({ parent, tag, text }) - 1;
  for (let depth = 0; depth < 20_000; depth++) add(depth, 'div');
  const table = add(nodes.length - 1, 'table');
  for (let row = 0; row < 10_000; row++) add(add(add(table, 'tr'), 'td'), '#text', `Row ${row}`);
  const page = pageOf({ nodes, styles: [], scroll: { x: 0, y: 0 }, viewport: PHONE });

  const cells = matchAll(page, 'td');
  expect(new Set(cells.map(locatorOf))).toEqual(new Set(['table › row › cell']));
  expect(selectorOf(cells.at(-1)).selector).toBe('table > tr:nth-of-type(10000) > td');
});
