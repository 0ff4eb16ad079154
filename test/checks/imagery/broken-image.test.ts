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
    'a hidden image, as a failed request only': {
      html: '<img hidden src="/hero.png" alt="Fern">',
      found: { id: 'error-http-4xx', locator: 'GET /hero.png' },
    },
  },
  questions: { 'an image on a withheld host': '<img src="http://pictures.invalid/a.png" alt="Fern">' },
  fine: {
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
