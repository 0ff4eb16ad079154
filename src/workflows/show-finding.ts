// One finding as it was last seen, with the fault outlined in its screenshot.
import { join, resolve } from 'node:path';
import { UserError } from '../core/errors.js';
import type { Finding, Occurrence } from '../core/finding.js';
import { plural } from '../core/text.js';
import { type ModelPicture, outlinedCrop } from './model-picture.js';
import { checkFingerprint, openHistory, unknownFingerprints } from './recheck/origins.js';

export interface ShowOptions {
  cwd?: string;
  /** An audit's folder or id. Its rechecks are looked in too. The default is every stored run. */
  run?: string;
  /** Counts from 1, the worst. */
  occurrence?: number;
  /** `window` shows a whole window's worth of the page around the fault. */
  view?: 'crop' | 'window';
}

export interface ShownFinding {
  finding: Finding;
  occurrence?: Occurrence;
  /** Of the audit or the recheck. Absolute. */
  runDir: string;
  /** A regression has the baseline's picture, then the run's. A console error has none. */
  pictures: (ModelPicture & { of: 'before' | 'now'; isOutlined: boolean })[];
}

export async function showFinding(typed: string, options: ShowOptions = {}): Promise<ShownFinding> {
  const { run, occurrence: number = 1, view = 'crop' } = options;
  const fingerprint = checkFingerprint(typed);
  const found = await (await openHistory(resolve(options.cwd ?? '.'), run)).latest(fingerprint);
  if (!found) throw unknownFingerprints([fingerprint], run);
  const { finding, result } = found;
  const { runDir } = result;
  const occurrence = finding.occurrences[number - 1];
  if (!occurrence && number !== 1) {
    throw new UserError('no-occurrence', {
      message: `The finding has ${plural(finding.occurrences.length, 'occurrence')}, not ${number}.`,
      next: 'Ask for one of those.',
    });
  }
  if (!occurrence || (finding.category === 'console' && view === 'crop'))
    return { finding, occurrence, runDir, pictures: [] };

  const scale = Number(result.run.settings.deviceScale) || 1;
  const [width = 0, height = 0] = occurrence.viewport
    .split('x')
    .map((side) => Math.round(Number(side) * scale));
  const sides = [
    { of: 'before', ...occurrence.baseline },
    { of: 'now', ...occurrence },
  ] as const;
  const pictures: ShownFinding['pictures'] = [];
  for (const { of, screenshot, box } of sides) {
    if (!screenshot) continue;
    const window = (view === 'window' || !box) && width && height ? { width, height } : undefined;
    pictures.push({
      ...(await outlinedCrop(join(runDir, screenshot), box, window)),
      of,
      isOutlined: Boolean(box),
    });
  }
  return { finding, occurrence, runDir, pictures };
}
