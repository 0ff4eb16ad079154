import { consoleErrors } from '../../../src/checks/console/console-errors.js';
import { brokenBackground } from '../../../src/checks/imagery/broken-background.js';
import { svg } from '../../support/audit.js';
import { testCheck } from '../../support/check.js';

const box = (id, background, height = 100) =>
  `<div id="${id}" style="height:${height}px;background:${background}"></div>`;

testCheck([brokenBackground, consoleErrors], {
  defects: {
    'a 404 under a gradient, once for all that use it': {
      html: box('small', 'url(/a.png)', 20) + box('hero', 'linear-gradient(#0008,#0000),url(/a.png)'),
      found: { target: '#hero', id: 'broken-background', status: 404, locator: 'background /a.png' },
    },
    'a page in place of the picture of a pseudo-element': {
      html: '<style>#hero::before{content:"";display:block;height:90px;background:url(/a.jpg)}</style><div id="hero"></div>',
      routes: { '/a.jpg': '<h1>App</h1>' },
      found: { target: '#hero', id: 'broken-background' },
    },
  },
  questions: { 'a withheld picture': box('hero', 'url(http://pictures.invalid/a.png)') },
  fine: {
    'a drawing with no size, and a set whose other file is never asked for': {
      html: box('a', 'url(/a.svg)') + box('b', 'image-set(url(/b.svg) 1x,url(/b2.svg) 2x)'),
      routes: {
        '/a.svg': '<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>',
        '/b.svg': svg('red'),
      },
    },
  },
});
