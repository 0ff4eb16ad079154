// Carries out a journey's steps in one tab.

import { randomBytes } from 'node:crypto';
import { basename } from 'node:path';
import type { Browser } from 'playwright-core';
import type { Environment } from '../../core/environment.js';
import type { Size } from '../../core/geometry.js';
import type { Action, Journey, JourneyStep } from '../../core/journey.js';
import type { Conditions } from '../../core/persona.js';
import { quote } from '../../core/text.js';
import { type Effort, withCandidates } from '../../core/walk.js';
import { BlockedError } from '../../drivers/web/blocked.js';
import { openTabFor } from '../../drivers/web/journey/conditions.js';
import { answerNextDialog } from '../../drivers/web/journey/dialogs.js';
import { type Prepared, prepare } from '../../drivers/web/journey/prepare.js';
import { StepError } from '../../drivers/web/journey/step-error.js';
import type { Tab, TabSettings } from '../../drivers/web/tab.js';
import { literalSecretsOf } from '../../formats/journey/secrets.js';
import { fillVariables, variablesIn } from '../../formats/journey/variables.js';
import type { Interpreter } from './interpreter.js';
import { perform } from './perform.js';
import { keepReading } from './reading.js';

/** One replay of a journey. */
export interface Player {
  tab: Tab;
  journey: Journey;
  conditions: Conditions;
  baseUrl: string;
  variables: { env: Environment; unique: string };
  interpreter?: Interpreter;
}

export interface Casting {
  journey: Journey;
  viewport: Size;
  conditions: Conditions;
  baseUrl: string;
  env: Environment;
}

export const addEffort = (a: Effort, b: Effort): Effort => ({
  clicks: a.clicks + b.clicks,
  keys: a.keys + b.keys,
  confirmations: a.confirmations + b.confirmations,
});

/** Whatever a journey takes from the environment, other than an address, and the passwords that it types. */
export function secretsOf(journey: Journey, env: Environment): string[] {
  const names = variablesIn(JSON.stringify([journey.startUrl, journey.before, journey.steps]));
  const values = names.flatMap((name) => (name === 'UNIQUE' ? [] : (env[name] ?? [])));
  return [...values.filter((value) => !/^https?:\/\/[^?@]*$/.test(value)), ...literalSecretsOf(journey)];
}

export async function openPlayer(browser: Browser, settings: TabSettings, casting: Casting): Promise<Player> {
  const { journey, viewport, conditions, baseUrl, env } = casting;
  const tab = await openTabFor(browser, { url: baseUrl, viewport, settings, conditions });
  for (const secret of secretsOf(journey, env)) tab.secrets.add(secret);
  return { tab, journey, conditions, baseUrl, variables: { env, unique: randomBytes(4).toString('hex') } };
}

function filledIn({ variables }: Player, action: Action): Action {
  return JSON.parse(JSON.stringify(action), (_key, value: unknown) =>
    typeof value === 'string' ? fillVariables(value, variables) : value,
  );
}

/** A dialog stops the page until it is answered, so the answer has to be ready before the act that opens it. */
function armDialog(player: Player, action: Action): void {
  const all = [...player.journey.before, ...player.journey.steps].flatMap(({ actions }) => actions);
  const following = all.includes(action) ? all[all.indexOf(action) + 1] : undefined;
  const next = following && filledIn(player, following);
  if (next?.kind === 'dialog') answerNextDialog(player.tab, next);
}

export async function prepareAction(player: Player, action: Action): Promise<Prepared> {
  const prepared = await prepare(player.tab, filledIn(player, action), player);
  armDialog(player, action);
  return prepared;
}

/** Does an action and waits for its consequences, keeping no evidence. */
export async function playAction(player: Player, action: Action): Promise<Effort> {
  const { effort, failure } = await perform(player, action, await prepareAction(player, action));
  if (failure) throw new StepError(failure, effort);
  return effort;
}

/** What comes before the first audited step: a `goto`, unless the journey starts with its own, and `before`. */
export function leadInOf({ journey, baseUrl }: Player): JourneyStep[] {
  const [first] = [...journey.before, ...journey.steps];
  if (first?.actions[0].kind === 'goto') return journey.before;
  const url = journey.startUrl ?? baseUrl;
  return [{ text: `Go to ${url}`, actions: [{ kind: 'goto', url }], line: 1 }, ...journey.before];
}

/** Plays `steps` unaudited. A failure says nothing of the journey under test, so it is a `BlockedError`. */
export async function playQuietly(player: Player, steps: readonly JourneyStep[]): Promise<void> {
  const { tab, journey } = player;
  for (const step of steps) {
    try {
      await player.interpreter?.read(tab, journey.file, step);
      for (const action of step.actions) await playAction(player, action);
      await keepReading(tab, journey.file, step);
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      const { reason, next } = withCandidates(error.failure);
      const note = `${quote(step.text, 120)} (${basename(journey.file)}:${step.line}) failed. ${reason}`;
      throw new BlockedError({
        kind: 'runner_issue',
        note: tab.secrets.redactLog(note),
        next: tab.secrets.redactLog(next),
      });
    }
  }
}
