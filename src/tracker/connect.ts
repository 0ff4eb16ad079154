import type { Environment } from '../core/environment.js';
import { addressOf, type TrackerChoice } from './connect-address.js';
import { tokenFor } from './connect-token.js';
import { gitHubTracker } from './github.js';
import { gitLabTracker } from './gitlab.js';
import type { Patience } from './http.js';
import { remotesOf } from './remote.js';
import type { Tracker } from './tracker.js';

export interface TrackerOptions extends TrackerChoice, Patience {
  /** Where the git remote is looked up. */
  cwd: string;
  env: Environment;
}

/** Finds the tracker, the repository and the token. Sends no request. */
export async function openTracker(options: TrackerOptions): Promise<Tracker> {
  const { cwd, env, onWait, sleep } = options;
  const address = addressOf(options, await remotesOf(cwd, env), env);
  const connection = { ...address, ...(await tokenFor(address, cwd, env)), onWait, sleep };
  return address.kind === 'github' ? gitHubTracker(connection) : gitLabTracker(connection);
}
