import { expect, test, vi } from 'vitest';
import { page, serve } from '../support/site.js';
import { openForCauses } from './support.js';

const text = (id, attributes = '') => `<p id="${id}" ${attributes}>Text</p>`;
const inside = (attributes, html) => `<div ${attributes}>${html}</div>`;

// A row is the CSS, the HTML, the properties to ask about, and the rule to be named. `X` is the row's own id.
const CASCADE = {
  specificity: ['#X{width:1px} p#X{width:2px} #X{width:3px}', text('X'), 'width', 'p#X { width: 2px }'],
  'the last valid one': [
    '#X{width:1px;width:2px;width:wide;/* width:4px; */}',
    text('X'),
    'width',
    '#X { width: 2px }',
  ],
  importance: [
    '.X{width:1px!important} #X{width:2px}',
    text('X', 'class=X style="width:3px"'),
    'width',
    '.X { width: 1px !important }',
  ],
  inline: ['#X{width:1px}', text('X', 'style="width:3px"'), 'width', 'width: 3px'],
  'important inline': [
    '#X{width:1px!important}',
    text('X', 'style="width:3px!important"'),
    'width',
    'width: 3px !important',
  ],
  layers: [
    '@layer a,b; @layer b{.X{width:1px}} @layer a{#X{width:2px}}',
    text('X', 'class=X'),
    'width',
    '.X { width: 1px }',
  ],
  'important layers': [
    '@layer{.X{width:1px!important} p.X{width:2px!important}} @layer{#X{width:3px!important}} #X{width:4px!important}',
    text('X', 'class=X'),
    'width',
    'p.X { width: 2px !important }',
  ],
  'a query that does not apply': [
    '#X{width:1px} @media (max-width:9px){#X{width:2px}}',
    text('X'),
    'width',
    '#X { width: 1px }',
  ],
  'the selector that matched': ['h6, #X, h5{width:1px}', text('X'), 'width', '#X { width: 1px }'],
  nesting: [
    '.X{ & > p{ @media (min-width:9px){width:1px} } }',
    inside('class=X', text('X')),
    'width',
    '.X > p { width: 1px }',
  ],
  attribute: ['', '<img id=X width=400 alt="">', 'width', 'width="400"'],
  'a rule over an attribute': ['#X{width:auto}', '<img id=X width=400 alt="">', 'width', null],
  shorthand: ['#X{font-size:9px;font:8px/1 serif}', text('X'), 'font-size', '#X { font: 8px/1 serif }'],
  'shorthand with a variable': [
    '#X{--m:9px;margin:0 var(--m)}',
    text('X'),
    'margin-left',
    '#X { margin: 0 var(--m) }',
  ],
  alias: ['#X{word-wrap:anywhere}', text('X'), 'overflow-wrap', '#X { word-wrap: anywhere }'],
  'asking for a shorthand': ['#X{overflow-y:clip}', text('X'), 'overflow', '#X { overflow-y: clip }'],
  'white space': ['#X{white-space:nowrap}', text('X'), 'white-space', '#X { white-space: nowrap }'],
  'logical size': ['#X{width:1px;inline-size:2px}', text('X'), 'width', '#X { inline-size: 2px }'],
  'logical side': [
    '#X{inset-inline-start:2px;inset-inline-end:3px}',
    text('X', 'dir=rtl'),
    'right',
    '#X { inset-inline-start: 2px }',
  ],
  'vertical text': [
    '#X{writing-mode:vertical-rl;block-size:2px;inline-size:3px}',
    text('X'),
    'width',
    '#X { block-size: 2px }',
  ],
  'neutral values': [
    '#X{min-width:0;width:100%;max-width:none;margin:0 auto;white-space:normal;height:0}',
    text('X'),
    'min-width width max-width margin-left white-space height',
    '#X { height: 0 }',
  ],
  'a none that takes away': [
    '#X{pointer-events:none}',
    text('X'),
    'pointer-events',
    '#X { pointer-events: none }',
  ],
  inheritance: [
    '.X{color:#aaa} #X{color:inherit}',
    inside('class=X', inside('', text('X'))),
    'color',
    '.X { color: #aaa }',
  ],
  'what is not inherited': ['.X{width:9px}', inside('class=X', text('X')), 'width', null],
  "the browser's own rule": ['.X{color:#aaa}', inside('class=X', '<a id=X href="/">Link</a>'), 'color', null],
  "an ancestor's attribute": [
    '.X{color:#aaa}',
    inside('class=X', '<font color=red><b id=X>Text</b></font>'),
    'color',
    null,
  ],
  'a reset': ['.X{width:9px} #X{all:unset}', text('X', 'class=X'), 'width', null],
};

test('the cascade is followed as the browser follows it', async () => {
  const rows = Object.entries(CASCADE).map(([name, row], at) => [
    name,
    ...row.map((part) => part?.replaceAll('X', `r${at}`) ?? null),
  ]);
  const head = `<style>${rows.map(([, css]) => css).join('\n')}</style>`;
  const { declarationOf } = await openForCauses(page(rows.map(([, , html]) => html).join(''), { head }));

  for (const [at, [name, , , properties, expected]] of rows.entries()) {
    const cause = await declarationOf(`#r${at}`, ...properties.split(' '));
    const rule = cause?.selector
      ? `${cause.selector} { ${cause.declaration} }`
      : (cause?.declaration ?? null);
    expect.soft(rule, name).toBe(expected);
  }
});

test('a rule is placed in its file, or in none when a script made it', async () => {
  const other = await serve({
    '/widget.html': '<!doctype html>\n<style>\n#far {\n width: 9px }</style><p id="far">Far</p>',
  });
  const { declarationOf, answerers, nodeAt } = await openForCauses({
    '/': `<!doctype html>
<link rel="stylesheet" href="/css/my%20app.css?v=3">
<style>
  #own {
    width: 1px }
  #own::before { content: "New"; color: #ccc }
</style>
${['own', 'linked', 'imported', 'inserted', 'appended', 'vite', 'gone'].map((id) => text(id)).join('')}
<div id="host"></div>
<iframe src="/near.html"></iframe><iframe src="http://localhost:${other.port}/widget.html"></iframe>
<script>
  const add = (textContent) => document.head.appendChild(Object.assign(document.createElement('style'), { textContent }));
  add('').sheet.insertRule('#inserted { margin: 4px }');
  add('#appended { width: 5px }');
  add('#vite { width: 6px }').dataset.viteDevId = '/app/src/Card.vue?vue&type=style';
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('p { width: 7px } :host { height: 8px !important }');
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];
  root.innerHTML = '<p id="shadowed">Text</p>';
</script>`,
    '/css/my%20app.css':
      '@import "base.css";\n\n#linked {\n  color: red;\n  width: 2px;\n}\n#host { height: 1px !important }',
    '/css/base.css': '\n#imported { width: 3px }',
    '/near.html': '<!doctype html><link rel="stylesheet" href="/css/near.css"><p id="near">Near</p>',
    '/css/near.css': 'p { width: 8px }',
  });
  const expected = {
    '#own': { declaration: 'width: 1px', selector: '#own', file: 'index.html', line: 5 },
    '#linked': { declaration: 'width: 2px', selector: '#linked', file: 'css/my app.css', line: 5 },
    '#imported': { declaration: 'width: 3px', selector: '#imported', file: 'css/base.css', line: 2 },
    '#inserted': { declaration: 'margin: 4px', selector: '#inserted' },
    '#appended': { declaration: 'width: 5px', selector: '#appended' },
    '#vite': { declaration: 'width: 6px', selector: '#vite', file: '/app/src/Card.vue' },
    '#shadowed': { declaration: 'width: 7px', selector: 'p' },
    '#host': { declaration: 'height: 8px !important', selector: ':host' },
    '#near': { declaration: 'width: 8px', selector: 'p', file: 'css/near.css', line: 1 },
    '#far': { declaration: 'width: 9px', selector: '#far', file: 'widget.html', line: 4 },
  };
  for (const [target, cause] of Object.entries(expected)) {
    expect.soft(await declarationOf(target, 'width', 'height', 'margin-left'), target).toEqual(cause);
  }
  const [before, ownText] = nodeAt('#own').children;
  expect(await answerers.declaration({ node: before.index, properties: ['color'] })).toMatchObject({
    selector: '#own::before',
    line: 6,
  });
  expect(await answerers.declaration({ node: ownText.index, properties: ['width'] })).toEqual(
    expected['#own'],
  );
});

test('a generated utility is named by its class, and a rule that somebody wrote by its line', async () => {
  const links = ['v3', 'v4', 'own'].map((name) => `<link rel="stylesheet" href="/${name}.css">`).join('');
  const classes = { a: '2xl:w-[400px]', b: 'md:w-96', c: 'card', d: 'wide', e: 'w-50' };
  const { declarationOf } = await openForCauses({
    '/': page(
      Object.entries(classes)
        .map(([id, name]) => text(id, `class="${name}"`))
        .join(''),
      { head: links },
    ),
    '/v3.css': String.raw`*{--tw-shadow:0 0 #0000} .\32xl\:w-\[400px\]{width:400px}
      .card{width:9px;color:red;margin:0;padding:0}`,
    '/v4.css': String.raw`/*! tailwindcss v4.1.0 */ @layer utilities{.md\:w-96{@media (width>=48rem){width:24rem}}}
      @layer components{.wide{width:9px}}`,
    '/own.css': '.w-50{width:50%}',
  });
  expect(await declarationOf('#a', 'width')).toEqual({
    declaration: 'width: 400px',
    selector: expect.any(String),
    class: classes.a,
  });
  expect(await declarationOf('#b', 'width')).toMatchObject({ declaration: 'width: 24rem', class: classes.b });
  expect(await declarationOf('#c', 'width')).toMatchObject({ file: 'v3.css', line: 2 });
  expect(await declarationOf('#d', 'width')).toMatchObject({ file: 'v4.css', line: 2 });
  expect(await declarationOf('#e', 'width')).toMatchObject({ file: 'own.css', line: 1 });
});

test('copies of an element cost one question to the browser, unless a rule tells them apart', async () => {
  const head =
    '<style>li { color: #aaa } li:last-child { color: #bbb } li:first-child { width: 9px }</style>';
  const {
    answerers,
    page: captured,
    tab,
  } = await openForCauses(page(`<ul>${'<li>Item</li>'.repeat(50)}</ul>`, { head }));
  const items = captured.elements.filter(({ tag }) => tag === 'li');
  const selectorOf = async ({ index }, property) =>
    (await answerers.declaration({ node: index, properties: [property] }))?.selector;
  const send = vi.spyOn(tab.cdp, 'send');

  const selectors = [];
  for (const item of items) selectors.push(await selectorOf(item, 'color'));
  expect(selectors).toEqual([...Array(49).fill('li'), 'li:last-child']);
  expect(send.mock.calls.filter(([method]) => method === 'CSS.getMatchedStylesForNode')).toHaveLength(2);
  expect([await selectorOf(items[0], 'width'), await selectorOf(items[1], 'width')]).toEqual([
    'li:first-child',
    undefined,
  ]);
});

test('a flood of questions about one property is cut short, and leaves room for others', async () => {
  const ids = Array.from({ length: 21 }, (_, at) => `p${at}`);
  const head = '<style>p { color: #aaa; width: 9px }</style>';
  const { declarationOf } = await openForCauses(page(ids.map((id) => text(id)).join(''), { head }));
  const selectors = [];
  for (const id of ids) selectors.push((await declarationOf(`#${id}`, 'color'))?.selector);
  expect(selectors).toEqual([...Array(20).fill('p'), undefined]);
  expect(await declarationOf('#p20', 'width')).toMatchObject({ declaration: 'width: 9px' });
});
