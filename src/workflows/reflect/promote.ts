import { join, resolve } from 'node:path';
import type { Promotion } from '../../core/signals.js';
import { baselineDirOf, imageNameOf, slugOfSession, storeImages } from '../../formats/signals/baselines.js';
import { locate } from '../../formats/signals/project.js';
import { decodeImage } from '../../io/image.js';
import { readBytes } from '../../io/read.js';
import { type TraceChoice, traceMeant } from './find-trace.js';
import { openTrace } from './open-trace.js';

/** Makes a trace's screenshots the baseline of its session. `name` is as for `reflect`. */
export async function promoteTrace(name?: string, options: TraceChoice = {}): Promise<Promotion> {
  const cwd = resolve(options.cwd ?? '.');
  const { path, trace, traceDir, project, root, warnings } = await openTrace(
    await traceMeant(name, options),
    cwd,
  );
  const dir = await baselineDirOf(root, slugOfSession(trace.session));

  const images = new Map<number, Uint8Array>();
  const skipped: Promotion['skipped'] = [];
  for (const { index, screenshot } of trace.steps) {
    const found = screenshot ? await locate(screenshot, traceDir, project) : undefined;
    if (found && 'path' in found) {
      const bytes = await readBytes(found.path);
      // A damaged picture must not replace a good one.
      await decodeImage(bytes, found.path);
      images.set(index, bytes);
    } else skipped.push({ index, reason: found ? 'screenshot file not found' : 'no screenshot path' });
  }
  if (images.size > 0) await storeImages(dir, images);
  const promoted = Array.from(images.keys(), (index) => ({ index, path: join(dir, imageNameOf(index)) }));
  return { tracePath: path, dir, promoted, skipped, warnings };
}
