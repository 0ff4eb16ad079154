// Each criterion on each of its screens: the asserts are measured, and the picture is put in its place.
import { join } from 'node:path';
import { measure, type Scene } from '../../checks/asserts/index.js';
import { createInquiry } from '../../checks/engine/asking.js';
import type { ListedRule } from '../../checks/rules.js';
import type { Criterion, Look, MeasuredCriterion } from '../../core/criteria.js';
import { bottomOf, contains, formatSize, intersect, toPixels, translate } from '../../core/geometry.js';
import type { Step } from '../../core/run.js';
import { pageOf } from '../../facts/page.js';
import { readBytes } from '../../io/read.js';
import { readEvidence } from '../../store/evidence.js';
import { createPixelReader } from '../../store/pixels.js';
import { createNamer } from '../run/plan-steps.js';
import { type Capture, fileNameOf, wantedBy } from './screens.js';

/** `path` is `<criterion>/<screen>.png`. */
export type SaveCopy = (path: string, png: Uint8Array) => Promise<void>;

/** Names that stay apart on a file system that ignores letter case too. */
function createFileNamer(): (name: string) => string {
  const nameFor = createNamer();
  return (name) => {
    const safe = fileNameOf(name);
    const lower = safe.toLowerCase();
    return safe + nameFor(lower).slice(lower.length);
  };
}

/** Of a very tall page, the tile that the window is on. */
function pictureOf({ step, snapshot }: Scene, savedAs: string): Look['picture'] {
  const viewport = snapshot && pageOf(snapshot).viewport;
  const tile = step.screenshots.find(({ area }) => !viewport || intersect(area, viewport));
  if (!tile) return undefined;
  const { path, area, scale } = tile;
  const shown = viewport && !contains(viewport, area, 1) ? intersect(viewport, area) : undefined;
  return {
    path,
    savedAs,
    window: shown && toPixels(translate(shown, -area.x, -area.y), scale),
    isCut: step.screenshots.length > 1 || bottomOf(snapshot?.area ?? area) > bottomOf(area) + 1,
  };
}

export async function measureCriteria(
  criteria: readonly Criterion[],
  { audited, known, screenOf, hasStyles }: Capture,
  rules: readonly ListedRule[],
  saveCopy: SaveCopy,
): Promise<MeasuredCriterion[]> {
  const { runDir, run } = audited;

  async function lookAt(step: Step, { asserts }: Criterion, savedAs: string) {
    const { snapshot } = await readEvidence(runDir, step);
    const scene: Scene = { step, snapshot, hasStyles, evaluation: audited, policy: run.settings, rules };
    const readPixels = createPixelReader(runDir, step.screenshots);
    const inquire = createInquiry({}, async (request) =>
      request.kind === 'pixels' ? readPixels(request.params.box) : undefined,
    );
    const { value: readings } = await inquire((ask) =>
      asserts.map((assertion) => measure(assertion, scene, ask)),
    );
    const picture = pictureOf(scene, savedAs);
    if (picture)
      await saveCopy(savedAs, await readBytes(join(runDir, picture.path), Number.POSITIVE_INFINITY));
    return { picture, readings };
  }

  const folderFor = createFileNamer();
  const measured: MeasuredCriterion[] = [];
  for (const criterion of criteria) {
    const { id, weight, threshold, text, needsJudge } = criterion;
    const [folder, fileFor] = [folderFor(id), createFileNamer()];
    const looks: Look[] = [];
    for (const screen of wantedBy([criterion], known).map(screenOf)) {
      const { name } = screen;
      if ('absence' in screen) {
        looks.push({ screen: name, absence: screen.absence, readings: [] });
        continue;
      }
      const hasSeveralSizes = new Set(screen.steps.map((step) => formatSize(step.viewport))).size > 1;
      for (const [place, step] of screen.steps.entries()) {
        const viewport = hasSeveralSizes ? formatSize(step.viewport) : undefined;
        const file = fileFor(viewport && place > 0 ? `${fileNameOf(name)}-${viewport}` : name);
        looks.push({ screen: name, viewport, ...(await lookAt(step, criterion, `${folder}/${file}.png`)) });
      }
    }
    measured.push({ id, weight, threshold, text, needsJudge, looks });
  }
  return measured;
}
