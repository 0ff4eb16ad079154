import { lingeringSpinner } from '../../../src/checks/state/lingering-spinner.js';
import { testCheck } from '../../support/check.js';

const CSS = `<style>@keyframes turn{to{rotate:1turn}}@keyframes fade{to{opacity:.2}}
.ring{display:block;width:32px;height:32px;border:4px solid #ddd;border-top-color:#06c;border-radius:50%;animation:turn 1s infinite}
.veil{position:absolute;inset:0;display:grid;place-content:center;background:#fff8}
.card{position:relative;margin:8px;padding:8px;width:400px;border:1px solid #ccc}</style>`;
const ROWS = `<table width="100%">${'<tr><td>Fern<td>12 in stock'.repeat(4)}</table>`;
const ring = (attrs = '') => `<i class="ring" ${attrs}></i>`;
const cards = (...bodies) =>
  CSS + bodies.map((body) => `<div class="card"><h2>Stock</h2>${body}</div>`).join('');

testCheck(lingeringSpinner, {
  defects: {
    'over a form that is filled in, and as nameless dots with a caption': {
      html: cards(
        `${'<p><input value="Fern"></p>'.repeat(3)}<div class="veil">${ring('id="a"')}</div>`,
        `${ROWS}<div class="veil" style="display:flex;align-items:center">${['id="b"', '', ''].map((id) => `<i ${id} style="width:10px;height:10px;background:#06c;animation:fade 1s infinite"></i>`).join('')}Loading…</div>`,
      ),
      found: ['#a', '#b'],
    },
    'drawn by a pseudo-element of the box that loads': {
      head: '<style>#a::after{content:"";position:absolute;top:35%;left:45%;width:32px;height:32px;border:4px solid #06c;border-top-color:#0000;border-radius:50%;animation:turn 1s infinite}</style>',
      html: cards(`<div id="a" style="position:relative">${ROWS}</div>`),
      found: '#a',
    },
    'a dot that swells from nothing, and a ring over a panel of links': {
      head: '<style>@keyframes swell{from{transform:scale(0)}}</style>',
      html: cards(
        `${ROWS}<div class="veil"><i id="a" class="spinner" style="width:32px;height:32px;border-radius:50%;background:#06c;animation:swell 1s infinite"></i></div>`,
        `<nav style="position:relative">${'<p><a href="/">Fern</a></p>'.repeat(4)}<div class="veil">${ring('id="b"')}</div></nav>`,
      ),
      found: ['#a', '#b'],
    },
    'on a veil, floating as an icon, and left above the rows': {
      html: cards(
        `${ROWS}<div class="veil">${ring('id="a"')}Loading…</div>`,
        `${ROWS}<svg id="b" role="progressbar" width="40" height="40" style="position:absolute;top:55%;left:45%;animation:turn 1s infinite"><path d="M20 0A20 20 0 0 1 40 20"/></svg>`,
        `<div>${ring('id="c"')}</div>${ROWS}`,
        `${ROWS}<div class="veil"><i id="d" class="ui-loading" style="width:32px;height:32px;background:url('data:image/svg+xml,<svg xmlns=%22http://www.w3.org/2000/svg%22><circle r=%2216%22/></svg>')"></i></div>`,
      ),
      found: [{ target: '#a', loadedTexts: 8 }, '#b', '#c', '#d'],
    },
    'over the whole window': {
      html: `${cards(ROWS, ROWS, ROWS)}<div class="veil" style="position:fixed">${ring('id="a"')}</div>`,
      found: '#a',
    },
  },
  questions: {
    'while a request is open': {
      html: `${cards(`${ROWS}<div class="veil">${ring()}</div>`)}<script>fetch('/stock')</script>`,
      routes: { '/stock': () => {} },
    },
  },
  fine: {
    'as an exhibit in a style guide': `<h1>Loading state for tables</h1>${cards(`${ROWS}<div class="veil">${ring()}</div>`)}`,
    'in an empty card, a button, a load-more row or one cell, or hiding the rows': cards(
      `<div style="height:120px"></div><div class="veil">${ring()}</div>`,
      `${ROWS}<button>${ring()}Saving</button>`,
      `${ROWS}<div>${ring()}</div>`,
      `<div>${ring()}Loading older entries</div>${ROWS}`,
      `<table><tr><td>Palm<td>${ring()}</table>${ROWS}`,
      `${ROWS}<div class="veil" style="background:#fff">${ring()}</div>`,
    ),
    'a pulsing dot, a hidden spinner, and one in a corner of the window': cards(
      `${ROWS}<i style="position:absolute;top:60%;left:50%;width:20px;height:20px;border-radius:50%;background:red;animation:fade 1s infinite"></i>`,
      `${ROWS}<div class="veil" style="opacity:0">${ring()}</div>`,
      ROWS + ring('style="position:fixed;top:200px;right:8px"'),
    ),
  },
});
