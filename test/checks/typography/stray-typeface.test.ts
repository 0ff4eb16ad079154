import { expect } from 'vitest';
import { strayTypeface } from '../../../src/checks/typography/stray-typeface.js';
import { testCheck } from '../../support/check.js';
import { blockFont, fontFace } from '../../support/font.js';

const PROSE = '<p>Ferns like shade.</p><p>Moss likes rain.</p><p>Ivy likes walls.</p>';
const cards = (odd) =>
  ['', odd, '']
    .map((attrs) => `<div class="card"><h3 ${attrs}>Hardy plants</h3><p>For any yard</p></div>`)
    .join('');
const serif = 'style="font-family:serif"';

testCheck(strayTypeface, {
  defects: {
    'one label in capitals in a fixed width': {
      html: ['', 'id="a" style="font-family:monospace;font-size:16px"', '', '']
        .map((attrs) => `<div style="text-transform:uppercase"><label ${attrs}>Last name</label></div>`)
        .join(''),
      found: '#a',
    },
    'one title names a font that does not exist': {
      html: cards('id="odd" style="font-family:Garden Display"'),
      found: { target: '#odd', summary: expect.stringContaining('"Garden Display" is not available') },
    },
    'one title in a fixed width': { html: cards('id="odd" style="font-family:monospace"'), found: '#odd' },
    'a pasted phrase in a web font': {
      html: `${fontFace('Blocks', 'url(/a.ttf)')}${PROSE}<p>Reeds like <span id="odd" style="font-family:Blocks">wet feet</span>.</p>`,
      routes: { '/a.ttf': blockFont('Blocks') },
      found: { target: '#odd', typeface: 'Blocks' },
    },
    'a link beside a bold one, in a web font with no name': {
      html: `${fontFace('Blocks', 'url(/a.ttf)')}<nav style="font-family:Blocks"><a style="font-weight:700">Home</a> <a>Shop</a>
        <a id="odd" ${serif}>Care</a> <a>Help</a></nav><h2 ${serif}>Ferns</h2>`,
      routes: { '/a.ttf': blockFont('.') },
      found: { target: '#odd', usualTypeface: 'Blocks' },
    },
    'a whole panel, once': {
      html: `${PROSE}${PROSE}<aside id="odd" ${serif}><h2>Care</h2><p>Water weekly.</p></aside>`,
      found: '#odd',
    },
    'the only heading, fallen to the browser’s default': {
      html: `<h2 id="odd" style="font-family:Garden Display">Care</h2>${PROSE}`,
      found: '#odd',
    },
  },
  fine: {
    'a pairing of headings and body': `<h2 ${serif}>Care</h2>${PROSE}`,
    'another stack that ends in the same font': cards(`style="font-family:Garden Display,'Liberation Sans'"`),
    'code, a key, and a quotation': `${PROSE}<p>Run <code>make the garden</code></p><ul><li>Fern<li style="font-family:monospace">pk_4f9a<li>Ivy</ul>
      <blockquote><p ${serif}>Green is calm.</p></blockquote>`,
    'a logo, and fallback for other scripts': `<nav><a class="brand" href="/" ${serif}>Fernery</a><a href="/a">Shop</a></nav>
      <ul><li>English<li>日本語<li>Deutsch<li>Ivy 🌿🌿🌿🌿<li>Français</ul>`,
  },
});
