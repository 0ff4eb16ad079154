import { sizeJump } from '../../../src/checks/typography/size-jump.js';
import { testCheck } from '../../support/check.js';

const NAMES = ['Fern', 'Moss', 'Ivy', 'Reed'];
/** Four siblings, of which the one at `place` gets `odd`. */
const set = (template, odd, place = 2) =>
  NAMES.map((name, at) => template(name, at === place ? odd : '')).join('');
const BIG = 'id="odd" style="font-size:24px"';
const row = (name, odd) => `<tr><td>${name}</td><td ${odd}>In stock</td></tr>`;
const card = (name, odd) =>
  `<div class="card" style="width:200px"><h3 ${odd}>${name}</h3><p>Likes shade</p></div>`;
const item = (name, odd) => `<li ${odd}>${name}</li>`;
const link = (name, odd) => `<a href="/${name}" ${odd}>${name}</a> `;

testCheck(sizeJump, {
  defects: {
    'a cell': {
      html: `<table>${set(row, BIG)}</table>`,
      found: { target: '#odd', fontSizePx: 24, siblingsPx: 16 },
    },
    'a whole row, once': {
      html: `<table>${set((name, odd) => `<tr ${odd}><td>${name}</td><td>4</td></tr>`, BIG)}</table>`,
      found: '#odd',
    },
    'the title of the first card in a row': {
      html: `<div style="display:flex">${set(card, 'id="odd" style="font-size:11px"', 0)}</div>`,
      found: '#odd',
    },
    'a link of a menu, a pasted span and a label': {
      html: `<nav>${set(link, BIG)}</nav><ul><li>Fern<li><span id="pasted" style="font-size:22px">Moss</span><li>Ivy</ul>
        <form>${set((name, odd) => `<div><label ${odd}>${name}</label><input name="${name}"></div>`, 'id="label" style="font-size:11px"')}</form>`,
      found: ['#odd', '#pasted', '#label'],
    },
  },
  fine: {
    'badges that each have a colour, and one a size': `<style>.large{font-size:24px}</style>
      <ul><li class="red small">New<li class="blue small">Sale<li class="green large">Last</ul>`,
    'a total, the current link, and marked items': `<table>${set(row, '')}<tr><td>Summe</td><td style="font-size:24px">12</td></tr></table>
      <nav>${set(link, `aria-current="page" ${BIG}`)}</nav><ul>${set(item, `class="featured" ${BIG}`)}</ul>
      <ul>${set(item, 'style="font-size:24px;font-weight:700"')}</ul>`,
    'a tag cloud, and the figure of a statistic': `<p>${[12, 16, 16, 28, 16, 20, 16].map((size) => link('Tag', `style="font-size:${size}px"`)).join('')}</p>
      <div><div>Orders</div><div style="font-size:32px">412</div><div>This week</div></div>`,
    'a lead paragraph, and a top story': `<article>${set((name, odd) => `<p ${odd}>${name} grows well in the damp shade under old trees.</p>`, BIG, 0)}</article>
      <div>${set(card, 'style="font-size:32px"', 0)}</div>`,
  },
});
