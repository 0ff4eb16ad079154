import { expect } from 'vitest';
import { garbledText } from '../../../src/checks/typography/garbled-text.js';
import { testCheck } from '../../support/check.js';

const misread = (text) => new TextDecoder('windows-1252').decode(Buffer.from(text));
const ids = ['#a', '#b'];

testCheck(garbledText, {
  defects: {
    'accents in capitals, and an apostrophe': {
      html: `<p id="a" style="text-transform:uppercase">${misread('Café')}</p><p id="b">It\u00e2\u20ac\u2122s here</p>`,
      found: ids,
    },
    'Russian, and a price in a field': {
      html: `<p id="a">${misread('Корзина')}</p><input id="b" value="${misread('£12')}">`,
      found: ids,
    },
    'lost characters': { html: '<p id="a">M\ufffdnchen</p><p id="b">Z??rich</p>', found: ids },
    'escapes on show': { html: '<p id="a">Salt &amp;amp; pepper</p><p id="b">Caf\\u00e9</p>', found: ids },
    'a whole page, once': {
      html: `<p id="a">${misread('Crème')}</p><p>${misread('Thé')}</p><p>${misread('Pâté')}</p>`,
      found: { target: '#a', places: 3, locator: expect.stringMatching(/^\/ › /) },
    },
  },
  fine: {
    'honest text in many languages':
      '<p>SÃO PAULO, «IRMÃ», Âge, „groß“, «&nbsp;été&nbsp;», ”HYVÄ”, CAFÉ…</p><p>Really?? Yes. R&amp;D; □ Tick here</p>',
    'samples in documentation':
      '<p>Write <code>&amp;amp;</code>.</p><table><tr><td>&amp;copy;</td></tr></table><p>The entity &amp;lt; is safe. Bad UTF-8 gives \ufffd.</p>',
  },
});
