import { textOverlap } from '../../../src/checks/layout/text-overlap.js';
import { testCheck } from '../../support/check.js';

const LONG = 'Every plant is potted by hand and packed with care';
const OVER = 'position:absolute;top:0;left:0;margin:0';
const stage = (html) => `<div style="position:relative;height:90px">${html}</div>`;

testCheck(textOverlap, {
  defects: {
    'a line that falls out of a low box and grazes the next': {
      html: '<div style="font:20px/30px sans-serif"><div id="a" style="height:49px">Fern House<br>Garden Lane<br>Leeds</div><div>Change</div></div>',
      found: '#a',
    },
    'text that outgrows its column, and lines that outgrow their height': {
      html: `<div style="display:grid;grid-template-columns:120px 200px"><div id="wide" style="white-space:nowrap">${LONG}</div><div>Order 4512</div></div>
        <div id="tall" style="width:150px;height:22px">${LONG}</div><div>Delivered on Monday</div>`,
      found: ['#wide', '#tall'],
    },
    'a placed price on a title, in Arabic and Japanese': {
      root: 'lang="ar" dir="rtl"',
      html: stage(
        '<div>نباتات منزلية جميلة</div><b id="price" style="position:absolute;top:2px;right:9px">税込千二百円</b>',
      ),
      found: '#price',
    },
    'a note across a button, and a label on the value of its field': {
      html: `<button style="width:300px;height:40px;text-align:right">Pay</button><div id="note" style="position:relative;margin-top:-16px">${LONG}</div>
        ${stage('<input id="mail" value="fern@example.com" style="font:inherit"><label id="label" for="mail" style="position:absolute;left:4px;top:3px">Email address</label>')}`,
      found: ['#note', '#label'],
    },
  },
  fine: {
    'line boxes that overlap while the letters do not': `<h2 style="font-size:64px;line-height:.8;margin:0">Summer sale</h2><div style="line-height:1">Ends on Monday</div>
      <p style="width:200px">${LONG} <a href="/" style="padding:9px;border:1px solid">a link</a> ${LONG}</p>`,
    'lettering as decoration': [
      `<b style="${OVER};font-size:80px;line-height:1">SALE</b><p style="position:relative">${LONG}</p>`,
      `<b style="${OVER};opacity:.15">Draft copy</b>${LONG}`,
      `<b style="${OVER};rotate:-30deg">Paid in full</b>${LONG}`,
      `<span style="${OVER};left:2px;color:red">${LONG}</span>${LONG}`,
      `Inbox<sup style="${OVER};left:28px">12</sup>`,
    ]
      .map(stage)
      .join(''),
    'text under a slide, a menu or a bar': `${stage(`<p style="${OVER}">${LONG}</p><p style="${OVER};inset:0;background:#fff">Second slide</p>`)}
      ${stage(`${LONG}<ul role="menu" style="${OVER};background:#fffc"><li>Rename</ul>`)}
      <div style="height:30px;overflow:auto;width:150px">${LONG}</div><p style="margin:0">After the pane</p>
      <p style="position:fixed;top:0;margin:0">A fixed note</p><div style="height:2000px"></div>`,
    'floating labels and units':
      stage(
        `<input id="a" value="fern@example.com" style="padding:24px 8px 4px"><label for="a" style="${OVER};left:8px;font-size:12px">Email</label>`,
      ) +
      stage(`<input id="b"><label for="b" style="${OVER}">Name</label>`) +
      stage(`<input value="12" style="padding-left:50px"><span style="${OVER}">Euros</span>`),
  },
});
