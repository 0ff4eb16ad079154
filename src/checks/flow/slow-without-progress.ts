import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { actedOn, inSeconds, isActivation, ownWaitMs } from './acts.js';

/** Attention drifts after a second. Twice that leaves no doubt. */
const LONGEST_SILENCE_MS = 2000;

export const slowWithoutProgress = defineCheck({
  id: 'slow-without-progress',
  title: 'A slow action shows no sign of progress',
  category: 'flow',
  severity: 'medium',
  why: 'People think that the click was missed, and repeat it, which can send an order twice.',
  fix: 'Show a spinner or a label such as "Saving…" at once, and disable the control until the answer comes.',
  needs: ['before', 'interaction', 'history'],

  *run({ before, interaction, history, step }) {
    const { response } = interaction;
    if (!isActivation(step) || !response) return yield INAPPLICABLE;
    if (ownWaitMs(response.waitMs, history.walk.persona?.conditions.network) < LONGEST_SILENCE_MS) return;
    yield fail(actedOn(before, step, interaction), {
      summary: `Nothing on the page changed for ${inSeconds(response.waitMs)} after the action.`,
      measured: { waitMs: response.waitMs },
      magnitude: response.waitMs,
    });
  },
});
