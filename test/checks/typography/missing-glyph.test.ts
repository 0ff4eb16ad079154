import { missingGlyph } from '../../../src/checks/typography/missing-glyph.js';
import { testCheck } from '../../support/check.js';
import { blockFont, fontFace } from '../../support/font.js';

const routes = { '/pictos.ttf': blockFont('Pictos', '\ue001', '\ue005') };
const ICONS = `${fontFace('Pictos', 'url(/pictos.ttf)')}<style>i{font:16px Pictos}i::before{content:attr(data-c)}</style>`;

testCheck(missingGlyph, {
  defects: {
    'the name of an icon whose font was never linked': {
      html: `<button><i id="a" style="font:24px 'Garden Icons'">shopping_cart</i></button>`,
      found: { target: '#a', family: 'Garden Icons', locator: 'font "Garden Icons"' },
    },
    'an icon that this version of the font lacks': {
      html: `${ICONS}<i data-c="&#xe001;"></i><i id="new" data-c="&#xe0ff;"></i>`,
      routes,
      found: { target: '#new', character: 'U+E0FF', family: 'Pictos', locator: 'font "Pictos" › U+E0FF' },
    },
    'icons whose font is overridden, once': {
      html: `${ICONS}<style>main *{font-family:Arial!important}</style><i id="a" data-c="&#xe001;"></i><i data-c="&#xe002;"></i>`,
      routes,
      found: { target: '#a', summary: 'The font "Arial" has no glyph for U+E001 and 1 other.' },
    },
    'a private character pasted into a sentence, whatever is withheld': {
      html: '<link rel="stylesheet" href="http://fonts.invalid/a.css"><p id="a">&#xf0b7; Water weekly</p>',
      found: '#a',
    },
  },
  questions: {
    'a script that this machine has no font for': '<p>&#x17000;&#x17001;</p>',
    'an icon font in a withheld style sheet':
      '<link rel="stylesheet" href="http://fonts.invalid/a.css"><i style="font-family:Pictos">&#xe001;</i>',
  },
  fine: {
    'icons that the font has, other scripts, invisible characters and a hidden icon': {
      html: `${ICONS}<i data-c="&#xe001;"></i><i>&#xe005;</i><p>Папоротник → φτέρη&#x200b;&#xfe0f;</p><i hidden data-c="&#xe0ff;"></i>`,
      routes,
    },
  },
});
