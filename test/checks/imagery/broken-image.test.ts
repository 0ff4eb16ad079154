import { consoleErrors } from '../../../src/checks/console/console-errors.js';
import { brokenImage } from '../../../src/checks/imagery/broken-image.js';
import { svg } from '../../support/audit.js';
import { testCheck } from '../../support/check.js';

testCheck([brokenImage, consoleErrors], {
  defects: {
    'a 404, once and not again as a failed request': {
      html: '<img id="hero" src="/hero.png" alt="Fern" width="200" height="100">',
      found: { target: '#hero', id: 'broken-image', status: 404 },
    },
    'a file that is no picture': {
      html: '<img id="hero" src="/hero.png" alt="Fern">',
      routes: { '/hero.png': 'Not a picture' },
      found: { target: '#hero', id: 'broken-image' },
    },
    'a poster, an image button, a picture in a drawing and an empty address': {
      html: `<video id="a" poster="a.png"></video><input id="b" type="image" src="./b.png" alt="Go">
        <svg><image id="c" href="/c.png" width="50" height="50"/></svg><img id="d" src="" alt="Fern">`,
      found: ['#a', '#b', '#c', '#d'].map((target) => ({ target, id: 'broken-image' })),
    },
    'a missing symbol, and a missing sprite once': {
      html: '<svg id="a"><use href="#cart"/></svg><svg id="b"><use href="/icons.svg#x"/></svg><svg><use href="/icons.svg#y"/></svg>',
      found: ['#a', '#b'].map((target) => ({ target, id: 'broken-image' })),
    },
    'a hidden image, as a failed request only': {
      html: '<img hidden src="/hero.png" alt="Fern">',
      found: { id: 'error-http-4xx', locator: 'GET /hero.png' },
    },
  },
  questions: { 'an image on a withheld host': '<img src="http://pictures.invalid/a.png" alt="Fern">' },
  fine: {
    'a symbol of a hidden sprite, and a poster that loads': {
      html: '<svg style="display:none"><symbol id="dot"><circle r="9"/></symbol></svg><svg><use href="#dot"/></svg><video poster="a.svg"></video>',
      routes: { '/a.svg': svg('red') },
    },
    'an SVG with no size of its own': {
      html: '<img src="/a.svg" alt="Dot" width="40">',
      routes: { '/a.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>' },
    },
    'a lazy image at the far end of a carousel': {
      html: '<div style="overflow:auto;white-space:nowrap"><span style="margin-right:9000px">Start</span><img loading="lazy" src="/a.svg" alt="Dot" width="40" height="40"></div>',
      routes: { '/a.svg': svg('red') },
    },
  },
});
