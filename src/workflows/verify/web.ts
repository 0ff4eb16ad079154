// Screens of a web app: routes, and the states that a journey names.

import { resolve } from 'node:path';
import type { Criterion } from '../../core/criteria.js';
import { UserError } from '../../core/errors.js';
import type { Step } from '../../core/run.js';
import { baseOf, type Settings } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import { routeOf } from '../../core/url.js';
import { isOpening } from '../../core/walk-folder.js';
import { serveFolder } from '../../drivers/sites/static-server.js';
import { openTargets } from '../../drivers/sites/targets.js';
import { redactPatterns } from '../../drivers/web/secrets.js';
import { readJourneys } from '../../formats/journey/read.js';
import { kindOfPath } from '../../io/read.js';
import { NAMED_PAGES_ONLY } from '../audit/named-pages.js';
import { type AuditOptions, audit } from '../audit.js';
import { type Defer, withCleanup } from '../cleanup.js';
import { type Capture, isRoute, keyOf, type Screen, wantedBy } from './screens.js';

/** The server is well, and says that there is no such page. */
const isNotFound = ({ blocker }: Step): boolean =>
  blocker?.kind === 'http_error' && /status (404|410)\.$/.test(blocker.note);

const placeOf = (address: string): string => new URL(address).origin + routeOf(address);

/** An address for `base`, which may be a local folder or page, so that routes have a host to be on. */
async function openBase(base: string, cwd: string, defer: Defer): Promise<string | undefined> {
  const folder = resolve(cwd, base);
  if ((await kindOfPath(folder)) === 'folder') {
    const server = await serveFolder(folder, [folder]);
    defer(server.close);
    return server.addressOf(folder);
  }
  const { targets, close } = await openTargets([base], { cwd });
  defer(close);
  return targets[0]?.address;
}

function addressOf(route: string, base: string | undefined): string {
  if (/^https?:\/\//i.test(route) && URL.canParse(route)) return route;
  // The dot keeps `//cart` a path on this host.
  if (base) return new URL(`/./${route.replace(/^\//, '')}`, base).href;
  throw new UserError('no-base-url', {
    message: `The screen ${quote(route)} is a route, and no site was given.`,
    next: 'Pass --base-url, as in "--base-url http://localhost:3000".',
  });
}

async function screensOfJourneys({ journeys = [], env = process.env }: AuditOptions, cwd: string) {
  const paths = [journeys].flat();
  const steps =
    paths.length > 0 ? (await readJourneys(paths, { cwd, env })).flatMap(({ steps }) => steps) : [];
  return steps.flatMap(({ actions }) =>
    actions.flatMap((action) => (action.kind === 'screen' ? action.name : [])),
  );
}

/** A journey that the app stops short of a screen has shown that the screen is not to be had. */
function absenceOf(step: Step, all: readonly Step[]): string | undefined {
  if (step.outcome === 'seen') return undefined;
  const stop = step.play && all.find(({ play }) => play?.walk === step.play?.walk && play?.failure)?.play;
  if (!stop) return step.blocker?.note ?? 'The screen was not reached.';
  return `The journey stopped before this screen, at ${quote(stop.text)}: ${stop.failure?.reason}`;
}

/** A verdict answers to the criteria alone: no other page is opened, and none of theirs is sampled away. */
const everyScreenOnly = ({ sample, maxPages }: Settings): AuditOptions => ({
  ...NAMED_PAGES_ONLY,
  failOn: false,
  include: [],
  sample: sample && Number.MAX_SAFE_INTEGER,
  maxPages: maxPages && Number.MAX_SAFE_INTEGER,
});

export function captureWeb(
  criteria: readonly Criterion[],
  settings: Settings,
  options: AuditOptions & { cwd: string },
): Promise<Capture> {
  return withCleanup(async (defer) => {
    const typedBase = baseOf(settings);
    const base = typedBase && (await openBase(typedBase, options.cwd, defer));
    const walked = await screensOfJourneys(options, options.cwd);
    const routes = new Map(Object.entries(settings.screens).map(([name, route]) => [keyOf(name), route]));
    const listed = [...walked, ...Object.keys(settings.screens)];
    const known = listed.length > 0 ? listed : [base ? routeOf(base) : '/'];

    const addresses = new Map<string, string>();
    for (const name of wantedBy(criteria, known)) {
      const route = routes.get(keyOf(name)) ?? (isRoute(name) ? name : undefined);
      const isWalked = walked.some((other) => keyOf(other) === keyOf(name));
      if (route && !isWalked) addresses.set(keyOf(name), addressOf(route, base));
    }
    const audited = await audit([...addresses.values()], {
      ...options,
      ...everyScreenOnly(settings),
      baseUrl: base,
    });
    const all = audited.run.steps.filter(({ variant }) => !variant);

    const isAt = (step: Step, address: string) =>
      !step.play && !isOpening(step) && placeOf(step.url) === placeOf(redactPatterns(address));
    const screenOf = (name: string): Screen => {
      const address = addresses.get(keyOf(name));
      const steps = all.filter((step) =>
        address
          ? isAt(step, address)
          : step.play?.screen !== undefined && keyOf(step.play.screen) === keyOf(name),
      );
      const unknown = `No screen is named ${quote(name)}, under "screens" in the config or by a journey.`;
      const absence = steps.length > 0 ? steps.map((step) => absenceOf(step, all)).find(Boolean) : unknown;
      return absence ? { name, absence } : { name, steps };
    };
    const blocker = all.find((step) => step.blocker && !isNotFound(step))?.blocker;
    const excluded = [...addresses.values()].find((address) => !all.some((step) => isAt(step, address)));
    return {
      audited,
      known,
      screenOf,
      hasStyles: true,
      illness: blocker
        ? `${blocker.note} ${blocker.next}`
        : excluded &&
          `${redactPatterns(routeOf(excluded))} was not opened, since the setting "exclude" names it.`,
    };
  });
}
