import sharp from 'sharp';
import { expect, test } from 'vitest';
import { axeViolations } from '../../../src/checks/accessibility/axe-violations.js';
import { faintField } from '../../../src/checks/accessibility/contrast/faint-field.js';
import { nativeContrast } from '../../../src/checks/accessibility/contrast/native-contrast.js';
import { placeholderContrast } from '../../../src/checks/accessibility/contrast/placeholder-contrast.js';
import { textContrast } from '../../../src/checks/accessibility/contrast/text-contrast.js';
import { toPixels } from '../../../src/core/geometry.js';
import { snapshotOf } from '../../../src/drivers/ios/snapshot.js';
import { pageOf } from '../../../src/facts/page.js';
import { decodeImage } from '../../../src/io/image.js';
import { crop } from '../../../src/store/pixels.js';
import { examineRow, testCheck } from '../../support/check.js';

const picture = (left, right) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="60"><rect width="400" height="60" fill="${right}"/><rect width="100" height="60" fill="${left}"/></svg>`;
const routes = { '/dark.svg': picture('#123', '#345'), '/half.svg': picture('#123', '#eee') };
const WORDS = 'Our spring range is in the shops';

testCheck([textContrast, placeholderContrast, faintField], {
  defects: {
    'text on pictures, gradients and layers': {
      routes,
      head: '<style>#pseudo::before{content:"";position:absolute;inset:0;background:#ccc;z-index:-1}</style>',
      html: `<p id="photo" style="color:#fff;background:url(/half.svg)">${WORDS}</p>
        <p id="gradient" class="teaser" style="color:#999;background:linear-gradient(#fff,#eee)">${WORDS}</p>
        <p id="pseudo" style="position:relative;z-index:0;color:#777">${WORDS}</p>
        <p id="filled" style="font:bold 32px Arial;color:transparent;background:linear-gradient(#fc9,#fdb);background-clip:text">${WORDS}</p>
        <div style="position:relative"><p id="veiled">${WORDS}</p><div style="position:absolute;inset:0;background:#fffc"></div></div>`,
      found: [
        {
          target: '#photo',
          foreground: '#ffffff',
          background: '#eeeeee',
          contrastRatio: 1.16,
          wcag: ['1.4.3'],
        },
        { target: '#gradient', requiredRatio: 4.5, locator: 'main › .teaser' },
        { target: '#pseudo', background: '#cccccc' },
        { target: '#filled', requiredRatio: 3 },
        '#veiled',
      ],
    },
    'the labels of a chart, and the plain text of a component, once each': {
      html: `<svg id="sales" height="40" fill="#aaa"><text id="jan" y="20">Jan</text><text id="feb" x="60" y="20">Feb</text></svg>
        <div class="banner" style="color:#999;background:linear-gradient(#fff,#eee)"><p id="one">${WORDS}</p><p id="two">Come early</p></div>`,
      found: [
        { target: '#jan', locator: expect.stringMatching(/#sales › text$/) },
        { target: '#feb', locator: expect.stringMatching(/#sales › text$/) },
        { target: '#one', locator: 'main › .banner › p' },
        { target: '#two', locator: 'main › .banner › p' },
      ],
    },
    'placeholders and outlines, named once for each component and by no colour': {
      head: '<style>.pale::placeholder{color:#000;opacity:.3}.entry{border:1px solid #ddd}</style>',
      html: `<p><input id="hint" class="pale" placeholder="Postcode"></p>
        <p><input id="first" class="entry" aria-label="First"></p><p><textarea id="second" class="entry" style="border-color:#ccc" aria-label="Second"></textarea></p>
        <p><input id="tick" type="checkbox" style="appearance:none;width:20px;height:20px;border:1px solid #ccc"></p>`,
      found: [
        { target: '#hint', id: 'placeholder-contrast', contrastRatio: 2.1, locator: 'field.pale' },
        {
          target: '#first',
          id: 'faint-field',
          foreground: '#dddddd',
          locator: 'field.entry',
        },
        { target: '#second', locator: 'field.entry' },
        { target: '#tick', wcag: ['1.4.11'] },
      ],
    },
  },
  questions: {
    'text that is dimmed under a notice': `<div style="position:relative"><p>${WORDS}</p><div style="position:absolute;inset:0;background:#fffc;text-align:end"><b>Saving</b></div></div>
      <div style="position:relative"><p>${WORDS}</p><div style="position:absolute;inset:0;background:linear-gradient(#fffe,#fffc)"></div></div>`,
    'a picture that did not load': `<p style="color:#fff;background:#ddd url(/gone.png)">${WORDS}</p>`,
  },
  fine: {
    'clear text, halos and what WCAG excuses': {
      routes,
      head: '<style>.floats::placeholder{color:transparent}.thin{border:1px solid #ddd}</style>',
      html: `<p style="color:#fff;background:url(/dark.svg)">${WORDS}</p>
        <p style="color:#000;background:linear-gradient(#737373,#727272);text-shadow:0 0 3px #fff">${WORDS}</p>
        <p style="font-size:24px;color:#888;background:linear-gradient(#fff,#fdfdfd)">${WORDS}</p>
        <div style="color:#bbb;background:linear-gradient(#fff,#eee)"><p>* * * ---</p><p class="site-logo">Acme</p></div>
        <p class="navbar-brand" style="color:#bbb;background:linear-gradient(#fff,#eee)">Acme</p>
        <p><input placeholder="Default"> <input class="floats" placeholder="Hidden"> <input> <input type="checkbox"> <input type="radio"></p>
        <p><input class="thin" value="Filled"> <input class="thin" disabled> <input class="thin" placeholder="Hint"></p>
        <p><input style="border:0;box-shadow:0 0 0 1px #555"></p>
        <p><span style="display:inline-block;border:1px solid #555;padding:8px"><input style="border:0"></span></p>`,
    },
  },
});

test('what axe leaves open is no longer listed as undecided', async () => {
  const html = `<p style="background:linear-gradient(#fff,#eee)">${WORDS}</p>`;
  await examineRow([axeViolations, textContrast], { html }, ({ undecided, outcomes }) => {
    expect(undecided).toEqual([]);
    expect(outcomes['text-contrast']).toBe('passed');
  });
});

test('a native screen is measured from its pixels alone', async () => {
  const labels = [
    ['Clear', '#000', 15],
    ['Faint', '#bbb', 15],
    ['Small', '#8a8a8e', 12],
    ['Large', '#8a8a8e', 26],
    ['Disabled', '#bbb', 15],
  ];
  const texts = labels.map(
    ([label, fill, size], row) =>
      `<text x="10" y="${row * 40 + 30}" font-family="Liberation Sans" font-size="${size}" fill="${fill}">${label}</text>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="600" viewBox="0 0 200 200"><rect width="200" height="200" fill="#fff"/>${texts.join('')}</svg>`;
  const raster = await decodeImage(await sharp(Buffer.from(svg)).png().toBuffer(), 'the screen');
  const elements = labels.map(([label], row) => ({
    type: 'StaticText',
    label,
    value: '',
    disabled: label === 'Disabled',
    box: { x: 8, y: row * 40 + 4, w: 120, h: 34 },
  }));
  const page = pageOf(snapshotOf(elements, { width: 200, height: 200 }, { url: 'app:', title: '' }));
  const results = [
    ...nativeContrast.run({
      page,
      step: { screenshots: [] },
      ask: (_, { box }) => crop(raster, toPixels(box, 3)),
    }),
  ];
  expect(results.filter(({ kind }) => kind === 'failed').map(({ summary }) => summary)).toEqual([
    '"Faint" has a contrast of 1.91:1 (#bbbbbb on #ffffff) and needs 4.5:1.',
    '"Small" has a contrast of 3.43:1 (#8a8a8e on #ffffff) and needs 4.5:1.',
  ]);
});
