// Screens from the iOS simulator: the app's tabs.

import type { Criterion } from '../../core/criteria.js';
import type { Environment } from '../../core/environment.js';
import type { Progress } from '../../core/evaluation.js';
import type { Settings } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import { openSimulator } from '../../drivers/ios/index.js';
import { wantedBy } from './screens.js';
import type { Still, Stills } from './stills.js';

/** Throws `UnhealthyError`. */
export async function readSimulator(
  criteria: readonly Criterion[],
  { ios }: Settings,
  { cwd, env, onProgress }: { cwd: string; env: Environment; onProgress?: (progress: Progress) => void },
): Promise<Stills> {
  const tell = (text: string) => onProgress?.({ kind: 'status', text });
  const simulator = await openSimulator(ios, { cwd, env, onProgress: tell });
  try {
    const known = await simulator.tabs();
    const stills: Still[] = [];
    for (const name of wantedBy(criteria, known)) {
      tell(`Opening ${name}`);
      const screen = await simulator.screen(name);
      if (!screen) continue;
      const { png, scale, snapshot } = screen;
      stills.push({ name, url: snapshot.url, image: png, scale, snapshot });
    }
    return {
      stills,
      known,
      absenceOf: (name) => `The app has no tab ${quote(name)}. It has ${known.join(', ')}.`,
    };
  } finally {
    await simulator.close();
  }
}
