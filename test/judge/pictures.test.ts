import sharp from 'sharp';
import { expect, it } from 'vitest';
import { decodeImage } from '../../src/io/image.js';
import { limitsOf, STANDARD_LIMITS } from '../../src/judge/models.js';
import { viewsOf } from '../../src/judge/pictures.js';

const blank = (width, height, background = 'white') =>
  sharp({ create: { width, height, channels: 3, background } }).png();

it.each([
  ['claude-sonnet-4-6', 1568],
  ['claude-sonnet-4-20250514', 1568],
  ['claude-3-5-sonnet-20241022', 1568],
  ['llava', 1568],
  ['us.anthropic.claude-opus-4-7', 2576],
  ['claude-sonnet-5', 2576],
])('%s sees %i px', (model, px) => expect(limitsOf(model).longEdgePx).toBe(px));

it('shrinks as the service would, and maps boxes back or drops them', async () => {
  const [view, ...rest] = await viewsOf(await blank(1920, 1080).toBuffer(), STANDARD_LIMITS);
  expect([view.width, view.height, rest]).toEqual([1456, 819, []]);
  expect(view.toSource({ x: 728, y: -5, w: 9999, h: 9999 })).toEqual({ x: 960, y: 0, w: 960, h: 1080 });
  expect(view.toSource({ x: 2000, y: 0, w: 5, h: 5 })).toBeUndefined();
});

it.each([2, 8])('covers a long page with at most %i tiles that show what they claim', async (maxViews) => {
  const mark = { x: 600, y: 4900, w: 40, h: 40 };
  const patch = { input: await blank(40, 40, 'black').toBuffer(), left: mark.x, top: mark.y };
  const views = await viewsOf(await blank(1280, 5000).composite([patch]).toBuffer(), STANDARD_LIMITS, {
    maxViews,
  });
  expect(views.length).toBeLessThanOrEqual(maxViews);
  let covered = 1;
  for (const { width, height, region } of views) {
    expect(Math.ceil(width / 28) * Math.ceil(height / 28)).toBeLessThanOrEqual(1568);
    expect(region.y).toBeLessThan(covered);
    covered = region.y + region.h;
  }
  expect(covered).toBe(5000);
  const { x, y } = views.at(-1).fromSource(mark);
  const { data, width } = await decodeImage(views.at(-1).png, 'tile');
  expect([data[((y + 8) * width + x + 8) * 4], data[((y - 8) * width + x) * 4]]).toEqual([0, 255]);
});
