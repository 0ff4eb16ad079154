// The least that must be opened again: each page or walk once, with only the variants that showed something.

import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { groupBy } from '../../core/collections.js';
import type { Environment } from '../../core/environment.js';
import { UserError } from '../../core/errors.js';
import type { Size } from '../../core/geometry.js';
import { PLAIN_CONDITIONS } from '../../core/persona.js';
import type { Run, Step } from '../../core/run.js';
import type { Settings } from '../../core/settings.js';
import { bareUrl, decoded } from '../../core/url.js';
import { FAULTS, type Walk } from '../../core/walk.js';
import { belongsTo } from '../../core/walk-folder.js';
import { type StaticServer, serveFolder } from '../../drivers/sites/static-server.js';
import { readJourneys } from '../../formats/journey/read.js';
import type { Defer } from '../cleanup.js';
import type { WalkPlan } from '../walk/plan.js';
import type { Sighting, Wanted } from './origins.js';

export interface PagePlan {
  /** The audit's own step. */
  was: Step;
  sweep: boolean;
  stress: Settings['stress'];
}

export interface Plan {
  pages: PagePlan[];
  walks: WalkPlan[];
}

/** Why another look could settle nothing about this finding. */
export function whyNoVisit({ finding, sightings }: Wanted): string | undefined {
  if (finding.source === 'model') return 'It is a model’s opinion. Audit again with the judge.';
  if (finding.category === 'regression') return 'It is a change from a baseline. Compare with it again.';
  if (sightings.some(({ step }) => step.action.kind === 'attach'))
    return 'It was seen in a page that a test had open, in a state that its address does not bring back. Run that test again.';
  const canOpen = ({ step, place }: Sighting) =>
    place.journey || (step.action.kind === 'navigate' && /^(https?|file):/.test(step.url));
  if (sightings.length === 0 || !sightings.every(canOpen))
    return 'It was not found on a page that uxray can open by itself. Run the same command again.';
  return sightings.some(({ step, place }) => !place.journey && /(=|\[)redacted/.test(step.url))
    ? 'Its address held a secret, which was not stored. Audit that address again.'
    : undefined;
}

const walkOf = ({ walks = [] }: Run, step: Step): Walk | undefined =>
  walks.find(({ id }) => belongsTo(step, id));

/** A step records the window as the page saw it, which a persona's zoom makes smaller. */
function windowOf({ viewport }: Step, zoom: number, viewports: readonly Size[]): Size {
  const isNear = (size: Size) =>
    Math.abs(size.width / zoom - viewport.width) < 1 && Math.abs(size.height / zoom - viewport.height) < 1;
  return viewports.find(isNear) ?? viewport;
}

async function planWalk(
  walk: Walk,
  sightings: [Sighting, ...Sighting[]],
  { viewports }: Settings,
  { cwd, env }: { cwd: string; env: Environment },
): Promise<WalkPlan> {
  const { id, name, file } = walk.journey;
  const all = await readJourneys([resolve(cwd, file)], { cwd, env });
  const journey = all.find((other) => other.id === id) ?? all.find((other) => other.name === name);
  if (!journey) {
    throw new UserError('journey-gone', {
      message: `${file} no longer has the journey "${name}".`,
      next: 'Audit the journey again.',
    });
  }
  const conditions = walk.persona?.conditions ?? PLAIN_CONDITIONS;
  return {
    walk: {
      id: walk.id,
      journey: { ...walk.journey, stepCount: journey.steps.length },
      persona: walk.persona,
      startedAt: new Date().toISOString(),
    },
    journey,
    viewport: conditions.viewport ?? windowOf(sightings[0].step, conditions.zoom, viewports),
    conditions,
    env,
    faults: FAULTS.filter((fault) => sightings.some(({ under }) => under === `fault-${fault}`)),
  };
}

export async function planVisits(
  run: Run,
  sightings: readonly Sighting[],
  settings: Settings,
  where: { cwd: string; env: Environment },
): Promise<Plan> {
  const plan: Plan = { pages: [], walks: [] };
  for (const [key, here] of groupBy(sightings, ({ step }) => walkOf(run, step) ?? step.name)) {
    const isUnder = (kind: Sighting['under']) => here.some(({ under }) => under === kind);
    if (typeof key !== 'string') plan.walks.push(await planWalk(key, here, settings, where));
    else {
      const stress = isUnder('long-text') ? 'text' : undefined;
      plan.pages.push({ was: here[0].step, sweep: isUnder('sweep'), stress });
    }
  }
  return plan;
}

/** The folder that was served as `/`. The page alone might suggest a deeper one, and so get another route. */
function rootOf({ url, finalUrl = url, route }: Step): string {
  const segmentsOf = (address: string) => new URL(address, url).pathname.split('/').map(decoded);
  const own = segmentsOf(url).join('/');
  const served = [finalUrl, route].map(segmentsOf).find((segments) => own.endsWith(segments.join('/')));
  const file = fileURLToPath(bareUrl(url));
  return served ? served.slice(1).reduce((dir) => dirname(dir), file) : dirname(file);
}

/** Serves the local pages among `steps`, and returns the function that gives any step's address. */
export async function servePages(steps: readonly Step[], defer: Defer): Promise<(step: Step) => string> {
  const fileOf = ({ url }: Step) => fileURLToPath(bareUrl(url));
  const servers = new Map<Step, StaticServer>();
  const local = steps.filter(({ url }) => url.startsWith('file:'));
  for (const [root, members] of groupBy(local, rootOf)) {
    const server = await serveFolder(root, members.map(fileOf));
    defer(server.close);
    for (const step of members) servers.set(step, server);
  }
  return (step) => {
    const address = servers.get(step)?.addressOf(fileOf(step));
    return address ? address + step.url.slice(bareUrl(step.url).length) : step.url;
  };
}
