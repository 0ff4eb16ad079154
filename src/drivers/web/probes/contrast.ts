import type { ContrastExchanges } from '../../../core/probes/contrast.js';
import type { ProbeFactory } from '../answers/answerer.js';
import { handleOf } from '../snapshot.js';
import { call, ifFrameAnswers } from '../worlds.js';

export const contrastAnswerers: ProbeFactory<keyof ContrastExchanges> = (_tab, live) => ({
  async placeholder({ node }) {
    const handle = handleOf(live, node);
    return handle ? ifFrameAnswers(call(handle.world, 'placeholderStyle', handle)) : null;
  },
});
