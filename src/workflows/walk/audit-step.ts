// One step of a journey, with its evidence.
import { isActivation, targetOf } from '../../checks/flow/acts.js';
import type { History } from '../../core/evidence.js';
import type { Action, JourneyStep } from '../../core/journey.js';
import type { Step } from '../../core/run.js';
import { routeOf } from '../../core/url.js';
import { isRunnerIssue, NO_EFFORT, type Play, type StepFailure, withCandidates } from '../../core/walk.js';
import { BlockedError, guarded } from '../../drivers/web/blocked.js';
import { timed } from '../../drivers/web/collect.js';
import { awaitsDialog } from '../../drivers/web/journey/dialogs.js';
import { StepError } from '../../drivers/web/journey/step-error.js';
import { photographInDetail, photographPage } from '../../drivers/web/screenshot.js';
import { redactDeep } from '../../drivers/web/secrets.js';
import { type LiveSnapshot, takeSnapshot } from '../../drivers/web/snapshot.js';
import { locatorOf } from '../../facts/locator.js';
import { textOf } from '../../facts/names.js';
import { modalOf } from '../../facts/overlays.js';
import { pageOf } from '../../facts/page.js';
import { isHeading } from '../../facts/roles.js';
import { visibleElementsOf } from '../../facts/visibility.js';
import { type AuditContext, type Audited, auditState, saverFor } from '../audit/state.js';
import { type Performed, perform } from './perform.js';
import { addEffort, type Player, playAction, prepareAction } from './player.js';
import { blameReading, keepReading } from './reading.js';
import type { Site } from './site.js';

export interface StepScene {
  player: Player;
  site: Site;
  history: History;
  written: JourneyStep;
}

export interface AuditedStep extends Audited {
  /** It made requests to an API, which `--fault` can disturb. */
  calledApi?: boolean;
}

const NO_DIALOG: StepFailure = {
  kind: 'expectation-unmet',
  reason: 'The journey answers a browser dialog, and none opened.',
  next: 'If the page draws a dialog of its own, click its button instead.',
};

type Acted = { before?: LiveSnapshot; finish?: Performed['finish'] };

/** The action that a step is about: the last of its sentence. */
export const lastActionOf = ({ actions }: JourneyStep): Action => actions.at(-1) ?? actions[0];

function failureOf(error: unknown, baseUrl: string): StepFailure {
  if (error instanceof StepError) return error.failure;
  // The server answered, and badly: that is the app's doing. A server that is not there is not.
  if (error instanceof BlockedError && error.blocker.kind === 'http_error') {
    // A port that changes from run to run is kept out of the finding.
    const reason = error.blocker.note.replace(`${new URL(baseUrl).origin}/`, '/');
    return { kind: 'navigation-failed', reason, next: error.blocker.next };
  }
  throw error;
}

async function act(
  { runDir }: AuditContext,
  { player, written }: StepScene,
  step: Step,
  play: Play,
): Promise<Acted> {
  const { tab } = player;
  const acted: Acted = {};
  const keepBefore = async (live: LiveSnapshot) => {
    acted.before = live;
    const save = () => photographPage(tab, live.snapshot, `${step.name}.before`, saverFor(runDir));
    step.screenshotsBefore = await guarded(tab, tab.settings.timeout, save);
  };
  try {
    for (const action of written.actions.slice(0, -1))
      play.effort = addEffort(play.effort, await playAction(player, action));
    const prepared = await prepareAction(player, lastActionOf(written));
    play.node = prepared.node?.index;
    await keepBefore(prepared.live);
    const start = performance.now();
    const { finish, effort, failure } = await perform(player, lastActionOf(written), prepared).finally(() => {
      play.durationMs = Math.round(performance.now() - start);
    });
    acted.finish = finish;
    play.effort = addEffort(play.effort, effort);
    if (failure) throw new StepError(failure);
    if (written === player.journey.steps.at(-1) && awaitsDialog(tab)) throw new StepError(NO_DIALOG);
    play.status = 'pass';
    await keepReading(tab, player.journey.file, written);
  } catch (error) {
    play.status = 'fail';
    play.failure = redactDeep(
      blameReading(failureOf(error, player.baseUrl), written, player.journey.file),
      tab.secrets.redactLog,
    );
    play.effort = addEffort(play.effort, (error instanceof StepError && error.effort) || NO_EFFORT);
    if (!acted.before) await keepBefore(await guarded(tab, tab.settings.timeout, () => takeSnapshot(tab)));
  }
  return acted;
}

function headingOf({ snapshot }: LiveSnapshot): string | undefined {
  const headings = visibleElementsOf(pageOf(snapshot)).filter(isHeading);
  const main = headings.find(({ tag }) => tag === 'h1') ?? headings[0];
  return main && textOf(main);
}

/** The locator of the control with which the step opened a modal dialog. */
function openerOf(step: Step, before: LiveSnapshot, after: LiveSnapshot): string | undefined {
  const [then, now] = [pageOf(before.snapshot), pageOf(after.snapshot)];
  const opener = isActivation(step) && modalOf(now) && !modalOf(then) ? targetOf(then, step) : undefined;
  return opener && locatorOf(opener);
}

/** Fills in `step`, whose `play` says that it was skipped. Throws a `BlockedError` when the page is lost. */
export async function auditStep(
  context: AuditContext,
  scene: StepScene,
  step: Step & { play: Play },
): Promise<AuditedStep> {
  const { player, site, history, written } = scene;
  const { tab } = player;
  const { play } = step;
  const { before, finish } = await timed(step, 'act', () => act(context, scene, step, play));

  const address = tab.secrets.redactPage(tab.page.url());
  if (/^https?:/.test(address)) Object.assign(step, { url: site.urlOf(address), route: routeOf(address) });
  if (before && before.snapshot.url !== address && /^https?:/.test(before.snapshot.url))
    play.from = site.urlOf(before.snapshot.url);
  if (play.failure && isRunnerIssue(play.failure)) {
    const { reason, next } = withCandidates(play.failure);
    step.screenshots = step.screenshotsBefore ?? [];
    step.blocker = { kind: 'runner_issue', note: `Step ${step.index + 1}, "${play.text}": ${reason}`, next };
    step.outcome = 'blocked';
    return { step };
  }

  // Nothing follows the step that ends a walk, so probes may change its page.
  const endsWalk = play.status === 'fail' || written === player.journey.steps.at(-1);
  if (endsWalk && context.settings.probes && !step.variant) step.probed = true;

  let calledApi = false;
  const report = await auditState(context, tab, step, async ({ live }) => {
    play.heading = headingOf(live);
    play.opener = before && openerOf(step, before, live);
    if (before && headingOf(before) !== play.heading) play.fromHeading = headingOf(before) ?? '';
    return guarded(tab, tab.settings.timeout, async () => {
      if (written.highRes)
        step.highRes = await photographInDetail(tab, live.snapshot, step.name, saverFor(context.runDir));
      const interaction = finish && redactDeep(await finish(live), tab.secrets.redactPage);
      calledApi = Boolean(interaction?.calls.length);
      return { before: before?.snapshot, interaction, history };
    });
  });
  return { step, report, calledApi };
}
