// What the `baseline` commands were told to work on: which baseline, which run, which pages.
import type { SettingsOptions } from '../../config/input.js';
import { resolveSettings } from '../../config/resolve.js';
import type { Place } from '../../core/baseline.js';
import { UserError } from '../../core/errors.js';
import { plainRoute } from '../../core/pairing.js';
import { closest } from '../../core/text.js';
import { routeOf } from '../../core/url.js';
import { isBaselineName } from '../../store/baselines.js';
import { readRun } from '../../store/run-file.js';
import { isFinished, storedRuns } from '../../store/runs.js';
import { locateRun } from '../run/stored-result.js';
import { DEFAULT_NAME, locateBaseline, type RunPages, readRunPages, refuseDiff } from './source.js';

export interface BaselineOptions extends Pick<SettingsOptions, 'cwd' | 'env' | 'config'> {
  /** The default is the `baseline` setting when that is a name, or else `main`. */
  name?: string;
  /** Routes, or ids of journeys. The default is all. */
  pages?: string | readonly string[];
}

export async function chooseName(cwd: string, { name, env, config }: BaselineOptions): Promise<string> {
  if (name === undefined) {
    const { baseline } = (await resolveSettings({ cwd, env, config, headers: false })).settings;
    const isName =
      baseline && isBaselineName(baseline) && (await locateBaseline(cwd, baseline))?.kind !== 'run';
    return isName ? baseline : DEFAULT_NAME;
  }
  // `--baseline off` means none, so such a name could never be used.
  if (isBaselineName(name) && !/^(off|no|false|0)$/i.test(name)) return name;
  throw new UserError('invalid-baseline-name', {
    message: `A baseline cannot be called "${name}".`,
    next: 'Use letters, digits, dots, dashes and underscores, as in "main" or "dark-theme".',
  });
}

async function newestAudit(cwd: string): Promise<string> {
  for (const dir of await storedRuns(cwd)) {
    if ((await isFinished(dir)) && !(await readRun(dir)).changesOnly) return dir;
  }
  throw new UserError('run-not-found', {
    message: `There is no finished audit in ${cwd}.`,
    next: 'Name the folder or the id of a run, or make one with "uxray audit <url>".',
  });
}

export async function chooseRun(cwd: string, typed: string | undefined): Promise<RunPages> {
  const source = await readRunPages(await (typed === undefined ? newestAudit(cwd) : locateRun(cwd, typed)));
  refuseDiff(source);
  return source;
}

const nameOf = ({ journey, route }: Place): string => journey?.id ?? plainRoute(route);

/** The test for the places that `--page` names. One that names none of `places` is refused. */
export function choosePlaces(
  typed: BaselineOptions['pages'],
  places: readonly Place[],
  holder: string,
): (place: Place) => boolean {
  const names = [...new Set(places.map(nameOf))];
  const chosen = [typed ?? []].flat().map((text) => {
    const route = /^https?:/.test(text) && URL.canParse(text) ? routeOf(text) : text.replace(/^\/?/, '/');
    const name = [text, plainRoute(route)].find((candidate) => text && names.includes(candidate));
    if (name) return name;
    const nearest = closest(plainRoute(route), names);
    throw new UserError('unknown-page', {
      message: `${holder} has no page "${text}".`,
      next: nearest ? `Did you mean "${nearest}"?` : `Name a route or a journey, such as "${names[0]}".`,
    });
  });
  return (place) => chosen.length === 0 || chosen.includes(nameOf(place));
}
