// One walk of a journey, and its replays under faults.

import type { JourneyStep } from '../../core/journey.js';
import type { Step } from '../../core/run.js';
import { routeOf } from '../../core/url.js';
import { type Fault, NO_EFFORT, type Play } from '../../core/walk.js';
import { openingOf } from '../../core/walk-folder.js';
import { injectFault } from '../../drivers/web/journey/faults.js';
import { takeTraffic } from '../../drivers/web/traffic.js';
import { blockerOf } from '../audit/page.js';
import { type AuditContext, type Audited, auditState } from '../audit/state.js';
import { blankStep } from '../run/plan-steps.js';
import { type AuditedStep, auditStep, lastActionOf } from './audit-step.js';
import type { WalkPlan } from './plan.js';
import { leadInOf, openPlayer, type Player, playQuietly } from './player.js';
import { textWithReading } from './reading.js';
import type { Site } from './site.js';

type PlayedStep = Step & { play: Play };

/** These only look at the page, so no request is their doing. */
const PASSIVE = new Set(['expect', 'expect-url', 'wait', 'screen']);

const placeOf = (site: Site, address: string) => ({ url: site.urlOf(address), route: routeOf(address) });

function skippedStep(
  { walk }: WalkPlan,
  { tab }: Player,
  site: Site,
  written: JourneyStep,
  index: number,
): PlayedStep {
  const action = lastActionOf(written);
  const target =
    'target' in action
      ? action.target
      : 'url' in action
        ? action.url
        : 'key' in action
          ? action.key
          : undefined;
  const { redactLog } = tab.secrets;
  return {
    ...blankStep(placeOf(site, site.baseUrl), tab.viewport, () => `${walk.id}.step-${index + 1}`),
    index,
    action: { kind: action.kind, target: target && redactLog(target) },
    outcome: 'skipped',
    play: {
      walk: walk.id,
      text: redactLog(textWithReading(written)),
      status: 'skip',
      durationMs: 0,
      effort: NO_EFFORT,
      screen: action.kind === 'screen' ? action.name : undefined,
    },
  };
}

function block(step: PlayedStep, error: unknown): void {
  const blocker = blockerOf(error);
  const failure = { kind: 'runner-error', reason: blocker.note, next: blocker.next } as const;
  Object.assign(step, {
    outcome: 'blocked',
    blocker,
    files: {},
    play: { ...step.play, status: 'fail', failure },
  });
}

async function withPlayer<T>(
  context: AuditContext,
  plan: WalkPlan,
  site: Site,
  work: (player: Player) => Promise<T>,
): Promise<T> {
  const player = await openPlayer(context.browser, context.settings, { ...plan, baseUrl: site.baseUrl });
  try {
    return await work({ ...player, interpreter: context.interpreter });
  } finally {
    await player.tab.close();
  }
}

/** Plays the lead-in. When that only opens the first page, the page is audited like any other. */
async function leadIn(
  context: AuditContext,
  { walk, journey }: WalkPlan,
  site: Site,
  player: Player,
): Promise<Audited[]> {
  const { tab } = player;
  const steps = leadInOf(player);
  await playQuietly(player, steps);
  if (steps.length === 0 || journey.before.length > 0) {
    takeTraffic(tab.traffic);
    tab.notes.length = 0;
    return [];
  }
  const step = blankStep(placeOf(site, tab.secrets.redactPage(tab.page.url())), tab.viewport, () =>
    openingOf(walk.id),
  );
  return [{ step, report: await auditState(context, tab, step) }];
}

async function walkOnce(context: AuditContext, plan: WalkPlan, site: Site, player: Player) {
  const { walk, journey } = plan;
  const steps = journey.steps.map((written, index) => ({
    written,
    step: skippedStep(plan, player, site, written, index),
  }));
  const played: AuditedStep[] = [];
  let opening: Audited[] = [];
  try {
    opening = await leadIn(context, plan, site, player);
    for (const { written, step } of steps) {
      await player.interpreter?.read(player.tab, journey.file, written);
      if (written.unread?.reading) Object.assign(step, skippedStep(plan, player, site, written, step.index));
      const history = { walk, earlier: played.map((audited) => audited.step) };
      played.push(await auditStep(context, { player, site, history, written }, step));
      if (step.play.status === 'fail') break;
    }
  } catch (error) {
    const current = steps[played.length]?.step;
    if (current) block(current, error);
  }
  // A field is known to hold a password only once it has been found, which is after its step was described.
  for (const { step } of steps) step.play.text = player.tab.secrets.redactLog(step.play.text);
  return {
    opening,
    steps: [...played, ...steps.slice(played.length).map(({ step }): AuditedStep => ({ step }))],
  };
}

/** Walks up to a step again, and plays that one with its requests disturbed. */
async function replay(
  context: AuditContext,
  plan: WalkPlan,
  site: Site,
  walked: Step[],
  of: Step,
  fault: Fault,
): Promise<Audited[]> {
  const { walk, journey } = plan;
  const written = journey.steps[of.index];
  if (!written) return [];
  try {
    return await withPlayer(context, plan, site, async (player) => {
      await playQuietly(player, [...leadInOf(player), ...journey.steps.slice(0, of.index)]);
      takeTraffic(player.tab.traffic);
      const blank = skippedStep(plan, player, site, written, of.index);
      const step: PlayedStep = {
        ...blank,
        name: `${of.name}.${fault}`,
        variant: { kind: `fault-${fault}`, of: of.name },
        play: { ...blank.play, text: of.play?.text ?? '' },
      };
      await injectFault(player.tab, fault);
      const history = { walk, earlier: walked.slice(0, of.index) };
      const audited = await auditStep(context, { player, site, history, written }, step);
      if (audited.report) return [audited];
      of.notSeen.push({
        kind: 'fault',
        note: `--fault ${fault} could not replay a step. ${step.blocker?.note}`,
      });
      return [];
    });
  } catch (error) {
    of.notSeen.push({
      kind: 'fault',
      note: `--fault ${fault} could not replay a step. ${blockerOf(error).note}`,
    });
    return [];
  }
}

export async function walkJourney(context: AuditContext, plan: WalkPlan, site: Site): Promise<Audited[]> {
  plan.walk.startedAt = new Date().toISOString();
  const { opening, steps } = await withPlayer(context, plan, site, (player) =>
    walkOnce(context, plan, site, player),
  );
  plan.walk.finishedAt = new Date().toISOString();

  const walked = steps.map(({ step }) => step);
  const callers = steps.filter(
    ({ step, calledApi }) => calledApi && step.play?.status === 'pass' && !PASSIVE.has(step.action.kind),
  );
  if (plan.faults.length > 0 && callers.length === 0) {
    walked[0]?.notSeen.push({
      kind: 'fault',
      note: 'No step made a request to an API, so --fault had nothing to disturb.',
    });
  }
  const replays: Audited[] = [];
  for (const { step } of callers) {
    for (const fault of plan.faults)
      replays.push(...(await replay(context, plan, site, walked, step, fault)));
  }
  return [...opening, ...steps, ...replays];
}
