// The before and after pictures of each regression.
import { join } from 'node:path';
import { groupBy } from '../core/collections.js';
import type { Finding } from '../core/finding.js';
import { type Box, inflate } from '../core/geometry.js';
import { encodePng, readImage } from '../io/image.js';
import { writeRunFile } from './evidence.js';
import { removeOwnFilesIn } from './ledger.js';
import { crop } from './pixels.js';

const FOLDER = 'changes';
/** Room for a shadow or an outline, and for enough of the surroundings to know the place. */
const MARGIN_PX = 32;
/** Of a whole page or a long column, the top is enough. */
const MAX_SIDE_PX = 2000;

function cutOf(box: Box | undefined): Box {
  const { x, y, w, h } = box ? inflate(box, MARGIN_PX) : { x: 0, y: 0, w: MAX_SIDE_PX, h: MAX_SIDE_PX };
  return { x, y, w: Math.min(w, MAX_SIDE_PX), h: Math.min(h, MAX_SIDE_PX) };
}

/** Writes the crops in place of those of an earlier evaluation, and returns the findings with their paths. */
export async function withCrops(runDir: string, findings: readonly Finding[]): Promise<Finding[]> {
  const cuts: { screenshot: string; box: Box | undefined; path: string }[] = [];
  const cropped = findings.map((finding) => ({
    ...finding,
    occurrences: finding.occurrences.map((occurrence, index) => {
      const { baseline, screenshot, box } = occurrence;
      if (!baseline?.screenshot || !screenshot) return occurrence;
      const stem = `${FOLDER}/${finding.fingerprint}-${index + 1}`;
      const crops = { before: `${stem}.before.png`, after: `${stem}.after.png` };
      cuts.push({ screenshot: baseline.screenshot, box: baseline.box, path: crops.before });
      cuts.push({ screenshot, box, path: crops.after });
      return { ...occurrence, crops };
    }),
  }));

  await removeOwnFilesIn(runDir, FOLDER);
  for (const [screenshot, own] of groupBy(cuts, (cut) => cut.screenshot)) {
    const raster = await readImage(join(runDir, screenshot));
    for (const { box, path } of own)
      await writeRunFile(runDir, path, await encodePng(crop(raster, cutOf(box)) ?? raster));
  }
  return cropped;
}
