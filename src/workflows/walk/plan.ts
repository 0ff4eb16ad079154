// Which walks a run has. All that can be wrong with their files comes to light here, before a browser starts.

import { relative } from 'node:path';
import { uniqueBy } from '../../core/collections.js';
import type { Environment } from '../../core/environment.js';
import { UserError } from '../../core/errors.js';
import { formatSize, type Size } from '../../core/geometry.js';
import type { Journey } from '../../core/journey.js';
import { type Persona, PLAIN_CONDITIONS } from '../../core/persona.js';
import { slugOf } from '../../core/text.js';
import { FAULTS, type Fault, type Walk } from '../../core/walk.js';
import { readJourneys } from '../../formats/journey/read.js';
import { loadPersonas } from '../../formats/satisfaction/personas.js';
import { createNamer } from '../run/plan-steps.js';
import type { Casting } from './player.js';

type OneOrMany = string | readonly string[];

export interface JourneyOptions {
  /** Files or folders. */
  journeys?: OneOrMany;
  /** Keys, persona files, or `all`. */
  personas?: OneOrMany;
  /** `errors` or `slow`. */
  faults?: OneOrMany;
}

export interface WalkPlan extends Omit<Casting, 'baseUrl'> {
  walk: Walk;
  faults: Fault[];
}

const listOf = (given: OneOrMany = []): string[] =>
  [given]
    .flat()
    .flatMap((text) => text.split(','))
    .map((text) => text.trim())
    .filter(Boolean);

function faultOf(name: string): Fault {
  const fault = FAULTS.find((known) => known === name.toLowerCase());
  if (fault) return fault;
  throw new UserError('unknown-fault', {
    message: `There is no fault "${name}".`,
    next: 'Use --fault errors or --fault slow.',
  });
}

function walkOf(
  id: string,
  { id: journeyId, name, tags, file, steps }: Journey,
  persona: Persona | undefined,
  cwd: string,
): Walk {
  const journey = {
    id: journeyId,
    name,
    tags,
    file: relative(cwd, file).replaceAll('\\', '/'),
    stepCount: steps.length,
  };
  return { id, journey, persona, startedAt: new Date().toISOString() };
}

export async function planWalks(
  options: JourneyOptions,
  { cwd, env, viewports }: { cwd: string; env: Environment; viewports: readonly Size[] },
): Promise<WalkPlan[]> {
  const paths = [options.journeys ?? []].flat();
  const names = listOf(options.personas);
  const faults = [...new Set(listOf(options.faults).map(faultOf))];
  if (paths.length === 0 && names.length + faults.length > 0) {
    throw new UserError('no-journey', {
      message: `${names.length > 0 ? '--persona' : '--fault'} replays a journey, and none was given.`,
      next: 'Add --journey FILE.',
    });
  }
  if (paths.length === 0) return [];

  const journeys = await readJourneys(paths, { cwd, env });
  const personas = names.length > 0 ? await loadPersonas(names, { cwd }) : [undefined];
  const nameFor = createNamer();
  return journeys.flatMap((journey) => {
    const plans = personas.flatMap((persona) => {
      const conditions = persona?.conditions ?? PLAIN_CONDITIONS;
      const sizes = uniqueBy(
        viewports.map((viewport) => conditions.viewport ?? viewport),
        formatSize,
      );
      return sizes.map((viewport): WalkPlan => {
        const id = nameFor(
          [journey.id, persona?.key, sizes.length > 1 && viewport.width]
            .filter(Boolean)
            .map((part) => slugOf(String(part)) || 'journey')
            .join('-'),
        );
        // A copy, since a walk writes a model's readings into its steps.
        const own = structuredClone(journey);
        return {
          walk: walkOf(id, journey, persona, cwd),
          journey: own,
          viewport,
          conditions,
          env,
          faults: [],
        };
      });
    });
    // What the app says when a request fails is the same for everybody, so the quickest walk finds out.
    const plain =
      plans.find(({ conditions }) => conditions.input === 'mouse' && conditions.network === 'fast') ??
      plans[0];
    return plans.map((plan) => (plan === plain ? { ...plan, faults } : plan));
  });
}
