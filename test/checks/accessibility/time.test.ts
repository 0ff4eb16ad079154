import sharp from 'sharp';
import { expect, test } from 'vitest';
import { flashRateOf } from '../../../src/checks/accessibility/time/flashing.js';
import { TIME_CHECKS } from '../../../src/checks/accessibility/time/index.js';
import { testCheck } from '../../support/check.js';

function gif(greys, delayMs, loop) {
  const side = 160;
  const raw = { width: side, height: side * greys.length, channels: 3, pageHeight: side };
  const frames = greys.map((grey) => Buffer.alloc(side * side * 3, grey));
  return sharp(Buffer.concat(frames), { raw })
    .gif({ delay: greys.map(() => delayMs), loop })
    .toBuffer();
}

const routes = {
  '/loop.gif': await gif([0, 200], 900, 0),
  '/once.gif': await gif([0, 200], 900, 1),
  '/strobe.gif': await gif([0, 255], 50, 0),
};
const head = `<style>
  @keyframes slide{to{translate:200px}} @keyframes blink{50%{opacity:0}} @keyframes strobe{50%{background:#000}}
  @keyframes turn{to{rotate:1turn}}
  .slides{width:200px;animation:slide 4s infinite} .box{width:200px;height:200px}
  @media (prefers-reduced-motion:reduce){.polite{animation:none}}
</style>`;
/** Film of a canvas, since the tests bring no video file. */
const FILM = `<script>const canvas = document.createElement('canvas'); film.srcObject = canvas.captureStream();
  canvas.getContext('2d').fillRect(0, 0, 300, 150)</script>`;

testCheck(TIME_CHECKS, {
  defects: {
    'animations, pictures and video': {
      head,
      routes,
      html: `<p id="ticker" class="slides">Latest offers</p>
        <p id="long" style="width:200px;animation:slide 20s">Slow news</p>
        <p id="blinks" style="animation:blink 1s steps(1) infinite">Sale</p>
        <img id="loop" src="/loop.gif" alt=""><img id="strobe" src="/strobe.gif" alt="">
        <div id="alarm" class="box" style="background:#fff;animation:strobe .2s steps(1) infinite"></div>
        <video id="film" autoplay muted></video>${FILM}`,
      found: [
        { target: '#ticker', id: 'endless-motion', wcag: ['2.2.2'] },
        '#long',
        { target: '#blinks', summary: expect.stringContaining('blinks') },
        { target: '#loop', id: 'endless-motion' },
        { target: '#strobe', id: 'flashing', flashesPerSecond: 10 },
        { target: '#alarm', id: 'flashing', flashesPerSecond: 5, wcag: ['2.3.1'] },
        '#film',
      ],
    },
    'motion that can be paused, but ignores the system’s setting': {
      head,
      html: '<p id="ticker" class="slides">Latest offers</p><button>Pause</button>',
      found: { target: '#ticker', id: 'unreduced-motion', severity: 'low' },
    },
    'what scripts change or take away, other than a countdown': {
      html: `<p>Visitors: <span id="count">0</span></p>
        <div id="deck" class="carousel"><p>First offer</p><p hidden>Second offer</p></div>
        <p style="margin-top:200px"><span id="tame">0</span> <button>Hide</button></p>
        <div style="margin-top:200px">Ends in <b>59</b> : <b><span>5</span><span id="digit">9</span></b></div>
        <div id="error" role="alert">Payment failed</div><p id="notice">Draft kept</p><div role="alert">This one stays</div>
        <script>
          setInterval(() => { count.textContent++; tame.textContent++; digit.textContent = 9 - (count.textContent % 10) }, 700);
          setInterval(() => { for (const slide of deck.children) slide.hidden = !slide.hidden }, 3000);
          // Long after the capture, however slow the machine is.
          addEventListener('uxray:timer-owed', () => setTimeout(() => { error.hidden = notice.hidden = true }, 500), { once: true });
        </script>`,
      found: [
        { target: '#count', summary: expect.stringContaining('changes its text') },
        { target: '#deck', summary: expect.stringContaining('turns by itself') },
        { target: '#error', id: 'vanishing-message', wcag: ['2.2.1'] },
        { target: '#notice', id: 'vanishing-message', severity: 'low' },
      ],
    },
  },
  fine: {
    'brief, polite and small motion, and signs of loading': {
      head,
      routes,
      html: `<p class="slides polite">Latest offers</p><p style="animation:slide 3s">Welcome</p><img src="/once.gif" alt="">
        <div class="spinner" style="width:64px;height:64px;border:4px solid;border-top-color:#fff;border-radius:50%;animation:turn 1s infinite"></div>
        <div style="width:12px;height:12px;background:red;animation:blink .2s infinite"></div>
        <div class="carousel"><p>A slide that waits to be turned</p></div>
        <video id="film" autoplay muted controls></video>${FILM}<script>setInterval(() => {}, 50)</script>`,
    },
  },
});

test.each([
  ['three flashes a second', [0, 1], 1000 / 6, null, 3],
  ['a faint flicker', [0.5, 0.55], 20, null, 0],
  ['a flicker between light colours', [0.85, 1], 20, null, 0],
  ['a ramp, which turns only at its ends', [0, 0.25, 0.5, 0.75, 0.5, 0.25], 1000 / 12, null, 2],
  ['a single flash', [0, 1, 0], 20, 1, 1],
])('the flash rate of %s', (_, luminances, ms, rounds, rate) => {
  expect(
    flashRateOf(
      luminances.map((luminance) => ({ ms, luminance })),
      rounds,
    ),
  ).toBe(rate);
});
