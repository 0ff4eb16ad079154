// report.html: one file that shows a run.
import { basename, dirname, extname, join, resolve } from 'node:path';
import { z } from 'zod';
import type { StoredResult } from '../../core/evaluation.js';
import { type Box, intersect, toPixels, translate } from '../../core/geometry.js';
import { boxSchema } from '../../core/shapes.js';
import { writeAtomic, writeInParts } from '../../io/write.js';
import { pack, renderDocument } from '../../report/html/document.js';
import { collectPictures, embedPictures } from '../../report/html/pictures.js';
import { picturesWanted, viewOf } from '../../report/html/view.js';
import { writeRunFileInParts } from '../../store/evidence.js';
import { readStoredJson } from '../../store/stored-file.js';
import { readResult } from '../run/stored-result.js';
import { readGrading } from './grading.js';
import { readScores } from './scores.js';

export const HTML_REPORT_FILE = 'report.html';
/** Mail adds a third to an attachment, and most servers take 20 MB. */
const MAX_FILE_BYTES = 10_000_000;
/** The page's own code, its fallback and its index of pictures. */
const FRAME_BYTES = 300_000;
/** The worst findings get their pictures, however long the list is. */
const MIN_PICTURE_BYTES = 2_000_000;
const BASE64_GROWTH = 4 / 3;

export interface HtmlReportOptions {
  /** `inline`, the default, keeps to a size that a mail takes. `beside` links to every picture as a file. */
  images?: 'inline' | 'beside';
  /** A file to write in place of the run's own report. */
  out?: string;
}

const addressOf = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** In the run's folder the screenshots lie beside it already. Copies are named by content, so none replaces another. */
function linkPictures(runDir: string, paths: readonly string[], file: string) {
  const folder = `${basename(file, extname(file))}-images`;
  return collectPictures(runDir, paths, async ({ bytes }, { path, digest }) => {
    if (dirname(file) === runDir) return addressOf(path);
    const copy = `${folder}/${digest.slice(0, 16)}.png`;
    await writeAtomic(join(dirname(file), copy), bytes);
    return addressOf(copy);
  });
}

/** Checking every node of every snapshot would cost more than the rest of the report. */
const nodesSchema = z.object({ nodes: z.custom<({ box?: unknown } | null)[]>(Array.isArray) });

/** What each step of a journey acted on. A filmstrip does without what cannot be read. */
async function readTargets({ run, runDir }: StoredResult): Promise<Map<string, Box>> {
  const targets = new Map<string, Box>();
  for (const { name, play, variant, files, screenshotsBefore } of run.steps) {
    const tile = screenshotsBefore?.[0];
    if (play?.node === undefined || variant || !files.before || !tile) continue;
    const before = await readStoredJson(runDir, files.before, nodesSchema).catch(() => undefined);
    const { data: box } = boxSchema.safeParse(before?.nodes[play.node]?.box);
    const part = box && intersect(box, tile.area);
    if (part) targets.set(name, toPixels(translate(part, -tile.area.x, -tile.area.y), tile.scale));
  }
  return targets;
}

/** For a result that is in memory already. */
export async function publishHtmlReport(
  result: StoredResult,
  { images = 'inline', out }: HtmlReportOptions = {},
): Promise<string> {
  const runDir = resolve(result.runDir);
  const ownFile = join(runDir, HTML_REPORT_FILE);
  const file = out === undefined ? ownFile : resolve(out);
  const view = viewOf(result, {
    scores: result.run.walks && (await readScores(runDir)),
    grading: await readGrading(runDir),
    targets: await readTargets(result),
  });
  const wanted = picturesWanted(view);
  const roomBytes = async () => (MAX_FILE_BYTES - FRAME_BYTES) / BASE64_GROWTH - (await pack(view)).length;
  const { embedded, ...album } =
    images === 'beside'
      ? { ...(await linkPictures(runDir, wanted, file)), embedded: [] }
      : await embedPictures(runDir, wanted, Math.max(await roomBytes(), MIN_PICTURE_BYTES));

  const html = renderDocument({ ...view, ...album }, embedded);
  await (file === ownFile ? writeRunFileInParts(runDir, HTML_REPORT_FILE, html) : writeInParts(file, html));
  return file;
}

/** Writes the report of a finished run from its files, and resolves with the report's path. */
export async function writeHtmlReport(runDir: string, options: HtmlReportOptions = {}): Promise<string> {
  return publishHtmlReport(await readResult(resolve(runDir)), options);
}
