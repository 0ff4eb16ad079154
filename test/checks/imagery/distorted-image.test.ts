import { distortedImage } from '../../../src/checks/imagery/distorted-image.js';
import { testCheck } from '../../support/check.js';
import { gradient, photo } from '../../support/pictures.js';

const routes = {
  '/photo.png': await photo(200, 100),
  '/fade.png': await gradient(100, 100),
  '/dot.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r=".5"/></svg>',
};
const img = (style, id = '') => `<img id="${id}" src="/photo.png" alt="" style="${style}">`;
const backdrop = (size) =>
  `<div id="odd" style="width:200px;height:200px;background:url(/photo.png) 0 0/${size}"></div>`;
const DRAW = `<script>for (const { id } of document.querySelectorAll('canvas[id]')) {
  const pen = window[id].getContext('2d'); pen.arc(150, 75, 40, 0, 7); pen.fill() }</script>`;

testCheck(distortedImage, {
  defects: {
    'a fixed height, a flex row and a transform': {
      html: `${img('width:100px;height:100px', 'a')}<div style="display:flex;height:180px">${img('width:200px', 'b')}</div>${img('transform:scaleX(.6)', 'c')}`,
      routes,
      found: [{ target: '#a', stretchPercent: 100 }, '#b', '#c'],
    },
    'a background': { html: backdrop('100% 100%'), routes, found: '#odd' },
    'a canvas sized by CSS alone': {
      html: `<canvas id="odd" style="width:600px;height:150px"></canvas>${DRAW}`,
      found: '#odd',
    },
  },
  fine: {
    'cropped, padded, rotated and nearly right': {
      html: [
        'width:99px;height:99px;object-fit:cover',
        'width:99px;height:99px;object-fit:contain',
        'padding:40px 0;border:solid;border-width:20px 0',
        'rotate:90deg',
        'transform:rotate(30deg)',
        'width:200px;height:106px',
      ]
        .map((style) => img(style))
        .join(''),
      routes,
    },
    'a gradient, a drawing, a blank canvas and a covering background': {
      html: `<img src="/fade.png" width="400" height="50"><img src="/dot.svg" width="300" height="60"><canvas style="width:600px;height:50px"></canvas>${backdrop('cover')}`,
      routes,
    },
  },
});
