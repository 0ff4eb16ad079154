// Carries out a journey's action in two halves, so that the page can be recorded between them.
import { UserError } from '../../../core/errors.js';
import type { Action } from '../../../core/journey.js';
import type { Conditions } from '../../../core/persona.js';
import type { Effort } from '../../../core/walk.js';
import type { PageNode } from '../../../facts/page.js';
import { redactDeep } from '../secrets.js';
import type { LiveSnapshot } from '../snapshot.js';
import { addNote, type Tab } from '../tab.js';
import { type Actor, look, type Readied } from './actor.js';
import { approachQuery } from './approach.js';
import { readyCheck, readySelect, readyUpload } from './choosing.js';
import { settleAnswer, takeConfirmations } from './dialogs.js';
import { readyExpect, waitFor, waitForAddress, watchFromNow } from './expecting.js';
import { readyGoto, readyHistory, readyScroll } from './moving.js';
import { readyOpen } from './opening.js';
import { StepError } from './step-error.js';
import { readyPress, readyTyping, readyWriting } from './typing.js';

/** These leave the page as it is, so what the last act brought up still counts after them. */
const ONLOOKING = new Set<Action['kind']>(['dialog', 'expect', 'expect-url', 'screen', 'wait']);

export interface Prepared {
  /** Taken with the target in view, and the pointer or the focus at it. */
  live: LiveSnapshot;
  /** The target, in `live`. */
  node?: PageNode;
  /** Does the act, without waiting for what follows from it. The effort includes that of getting there. */
  commit(): Promise<Effort>;
}

export interface PrepareOptions {
  conditions: Conditions;
  baseUrl?: string;
}

async function ready(actor: Actor, action: Action, baseUrl: string | undefined): Promise<Readied> {
  const { tab, input } = actor;
  const inPlace = async (act: Readied['act']) => ({ live: await look(tab), act });
  switch (action.kind) {
    case 'goto':
      return readyGoto(actor, action.url, baseUrl);
    case 'open':
      return readyOpen(actor, action.name);
    case 'back':
    case 'reload':
      return readyHistory(actor, action.kind);
    case 'click': {
      const { live, node, activate } = await approachQuery(actor, { ...action, purpose: 'click' });
      return { live, node, act: () => activate(action.double ? 2 : 1) };
    }
    case 'hover': {
      const { live, node, enter } = await approachQuery(actor, { ...action, purpose: 'hover' });
      if (input === 'touch')
        addNote(tab, 'A touch screen has no hover, so the target was only brought into view.');
      return { live, node, act: async () => input === 'keyboard' && enter() };
    }
    case 'fill':
      return readyWriting(actor, action.target, action.value, true);
    case 'type':
      return action.target === undefined
        ? readyTyping(actor, action.value)
        : readyWriting(actor, action.target, action.value, false);
    case 'select':
      return readySelect(actor, action.target, action.value);
    case 'check':
      return readyCheck(actor, action.target, action.checked);
    case 'press':
      return readyPress(actor, action.key, action.target);
    case 'scroll':
      return readyScroll(actor, action);
    case 'upload':
      return readyUpload(actor, action.target, action.files);
    case 'dialog':
      return inPlace(async () => settleAnswer(tab, action));
    case 'expect':
      return readyExpect(tab, action);
    case 'expect-url':
      return inPlace(() => waitForAddress(tab, action.url));
    case 'wait':
      return inPlace(() => waitFor(tab, action.ms));
    case 'screen':
      return inPlace(async () => {});
    case 'unreadable':
      throw new StepError({ kind: 'unreadable', reason: 'uxray cannot read this step.', next: action.hint });
  }
}

function effortOf({ tab, effort }: Actor): Effort {
  effort.confirmations += takeConfirmations(tab);
  return { ...effort };
}

/** Gives a failure its effort and takes the secrets out of it. Other errors pass as they are. */
function rethrow(actor: Actor, error: unknown): never {
  const isBadSelector = error instanceof UserError && error.code === 'bad-selector';
  const cause = isBadSelector
    ? new StepError({ kind: 'unreadable', reason: error.message, next: error.next })
    : error;
  if (!(cause instanceof StepError)) throw cause;
  const { kind, ...words } = cause.failure;
  throw new StepError({ kind, ...redactDeep(words, actor.tab.secrets.redactLog) }, effortOf(actor));
}

/** The action's variables are filled in already. Both halves throw a `StepError` when the step fails. */
export async function prepare(
  tab: Tab,
  action: Action,
  { conditions, baseUrl }: PrepareOptions,
): Promise<Prepared> {
  const actor: Actor = { tab, input: conditions.input, effort: { clicks: 0, keys: 0, confirmations: 0 } };
  const fail = (error: unknown) => rethrow(actor, error);
  const { live, node, act } = await ready(actor, action, baseUrl).catch(fail);
  const commit = async () => {
    if (!ONLOOKING.has(action.kind)) await watchFromNow(tab, live);
    await act().catch(fail);
    return effortOf(actor);
  };
  return { live, node, commit };
}
