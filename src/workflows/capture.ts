// One pass of an implement, capture, review loop: evidence and a summary, and no judgement.
import { randomBytes } from 'node:crypto';
import { basename } from 'node:path';
import { formatSize } from '../core/geometry.js';
import { redactPatterns } from '../drivers/web/secrets.js';
import {
  type CaptureFiles,
  claimFolder,
  claimNextIteration,
  releaseFolder,
  writeCaptureFiles,
} from '../formats/capture/folder.js';
import { EVIDENCE_FILES } from '../formats/capture/layout.js';
import {
  findReference,
  type Reference,
  readReference,
  shareReference,
} from '../formats/capture/reference.js';
import {
  CaptureBlocked,
  type CaptureSummary,
  noteOf,
  stage,
  startSummary,
} from '../formats/capture/summary.js';
import { compareWithDesign, exitCodeOf, tripwireFiles } from '../formats/capture/tripwire.js';
import type { CapturedEvidence } from './capture/evidence.js';
import { type CaptureOptions, type CaptureRequest, readRequest } from './capture/request.js';
import { runSession } from './capture/session.js';

export type { CaptureBlocker, CaptureBlockerKind, CaptureSummary } from '../formats/capture/summary.js';
export type { CaptureOptions } from './capture/request.js';

async function loadReference(
  request: CaptureRequest,
  dir: string,
  summary: CaptureSummary,
): Promise<Reference | undefined> {
  if (!request.reference) return undefined;
  const { required, shared, path = await findReference(dir) } = request.reference;
  summary.reference = { path, status: 'missing' };
  const reference = await readReference(path).catch((error) => {
    if (required) throw new CaptureBlocked('reference_missing', noteOf(error));
    summary.notes.push(`The tripwire was skipped. ${noteOf(error)}`);
  });
  if (!reference) return undefined;
  summary.reference.status = 'present';
  if (basename(path) === EVIDENCE_FILES.screenshot) {
    summary.notes.push(`${path} is named like an earlier screenshot. A reference should be a design export.`);
  }
  const copy = shared ? await shareReference(reference, dir) : undefined;
  if (copy?.outcome === 'copied') summary.files.push(copy.path);
  if (copy?.outcome === 'different')
    summary.notes.push(`${copy.path} differs from ${path}, and was left as it is.`);
  return reference;
}

/** The tripwire never blocks: whatever goes wrong in it becomes a note. */
async function runTripwire(
  reference: Reference,
  { image, masks }: CapturedEvidence,
  maxDiffRatio: number,
  notes: string[],
): Promise<{ files: CaptureFiles; exitCode: 0 | 1 } | undefined> {
  try {
    const tripwire = compareWithDesign(reference.image, image, { masks, maxDiffRatio });
    const [expected, actual] = [reference.image, image].map(formatSize);
    if (expected !== actual)
      notes.push(`The reference is ${expected} and the screenshot ${actual}, so they differ.`);
    return { files: await tripwireFiles(tripwire), exitCode: exitCodeOf(tripwire) };
  } catch (error) {
    notes.push(`The tripwire could not run: ${noteOf(error)}`);
    return undefined;
  }
}

async function runPass(request: CaptureRequest, summary: CaptureSummary): Promise<void> {
  const { place } = request;
  const dir = 'dir' in place ? place.dir : await claimNextIteration(place.nextIn);
  summary.artifact_dir = dir;
  let isClaimed = 'nextIn' in place;
  try {
    // Before the folder is cleared, so that a mistyped reference costs no earlier evidence.
    const reference = await loadReference(request, dir, summary);
    await claimFolder(dir);
    isClaimed = true;

    const evidence = await runSession(request, summary);
    const tripwire =
      reference &&
      request.tripwire &&
      (await runTripwire(reference, evidence, request.tripwire.maxDiffRatio, summary.notes));
    await writeCaptureFiles(dir, { ...evidence.files, ...tripwire?.files }, (path) => {
      isClaimed = false;
      summary.files.push(path);
    });
    Object.assign(summary.exit_codes, { capture: 0, tripwire: tripwire?.exitCode ?? null });
    summary.tripwire_collected = tripwire !== undefined;
  } finally {
    if (isClaimed) await releaseFolder(dir);
  }
}

/**
 * Saves the screenshot, computed styles and accessibility tree of a page that is being served. It does not
 * throw, unless it is cancelled: whatever else stops it, bad input included, is a blocker in the summary.
 */
export async function capture(
  url: string | undefined,
  options: CaptureOptions = {},
): Promise<CaptureSummary> {
  const summary = startSummary(
    url && redactPatterns(url),
    options.session || `uxray-${randomBytes(4).toString('hex')}`,
  );
  try {
    await stage('incomplete_artifacts', async () => runPass(await readRequest(url, options), summary));
    summary.status = 'captured';
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!(error instanceof CaptureBlocked)) throw error;
    summary.blockers.push({ kind: error.kind, note: redactPatterns(error.message) });
  }
  return summary;
}
