// The files of one page of a baseline, wherever they lie: in an accepted baseline, in a run, or in a run's copy.

import { join } from 'node:path';
import type { BaselinePage, Place } from '../core/baseline.js';
import type { Counterpart } from '../core/evidence.js';
import { digestOf } from '../core/fingerprint.js';
import { formatSize } from '../core/geometry.js';
import { keyOf, plainRoute } from '../core/pairing.js';
import { SNAPSHOT_VERSION, type Snapshot, snapshotSchema } from '../core/snapshot.js';
import { escapeRegExp, slugOf } from '../core/text.js';
import { readImage } from '../io/image.js';
import { readBytes } from '../io/read.js';
import { readStoredJson } from './stored-file.js';

export type PageFiles = Pick<BaselinePage, 'snapshot' | 'screenshots'>;
export type Write = (path: string, data: string | Uint8Array) => Promise<void>;

/** Stands for the page's own host and port, which differ from run to run. */
const NO_ORIGIN = 'http://site.invalid';
const HASH_LENGTH = 6;

const originOf = ({ url }: Snapshot): string | undefined => url.match(/^https?:\/\/[^/?#]+/)?.[0];

function textWithOrigin(snapshot: Snapshot, origin: string): string {
  const [text, own] = [JSON.stringify(snapshot), originOf(snapshot)];
  if (!own) return text;
  return text.replace(new RegExp(`${escapeRegExp(own)}(?![\\w-]|[.:]\\w)`, 'g'), () => origin);
}

const readSnapshot = (dir: string, file: string) =>
  readStoredJson(dir, file, snapshotSchema, SNAPSHOT_VERSION);

/** The page as if it had been served from where `now` was. */
export async function readCounterpart(dir: string, files: PageFiles, now: Snapshot): Promise<Counterpart> {
  const snapshot = await readSnapshot(dir, files.snapshot);
  return {
    snapshot: JSON.parse(textWithOrigin(snapshot, originOf(now) ?? NO_ORIGIN)),
    screenshots: files.screenshots,
  };
}

/** Throws unless all of the page's files can be read to the end. */
export async function checkPageFiles(dir: string, { snapshot, screenshots }: PageFiles): Promise<void> {
  await readSnapshot(dir, snapshot);
  for (const { path } of screenshots) await readImage(join(dir, path));
}

/** A file name that follows from the place alone, unless another place has taken it. It is added to `taken`. */
export function stemFor(place: Place, taken: Set<string>): string {
  const { journey, route, viewport, repeat } = place;
  const words = journey
    ? [journey.id, journey.persona, journey.step]
    : [plainRoute(route).replace(/\.html?\b/, '')];
  const plain = `${slugOf([...words, repeat].filter(Boolean).join(' ')) || 'index'}-${formatSize(viewport)}`;
  const stem = taken.has(plain) ? `${plain}-${digestOf(keyOf(place), HASH_LENGTH)}` : plain;
  taken.add(stem);
  return stem;
}

/** Copies a page's files to paths that start with `stem`, leaving out its host and port. */
export async function copyPageFiles(
  dir: string,
  files: PageFiles,
  stem: string,
  write: Write,
): Promise<PageFiles> {
  const snapshot = `${stem}.json`;
  const text = textWithOrigin(await readSnapshot(dir, files.snapshot), NO_ORIGIN);
  // A line for each node lets git show and store only what changed.
  await write(snapshot, `${text.replaceAll('},{"parent":', '},\n{"parent":')}\n`);
  const screenshots = [];
  for (const [index, tile] of files.screenshots.entries()) {
    const path = `${stem}${index ? `.${index + 1}` : ''}.png`;
    await write(path, await readBytes(join(dir, tile.path), Number.POSITIVE_INFINITY));
    screenshots.push({ ...tile, path });
  }
  return { snapshot, screenshots };
}
