// Drives axe-core, which is loaded into this world first.
import type Axe from 'axe-core';

declare const axe: typeof Axe;

export const runAxe = (options: Axe.RunOptions): Promise<Axe.AxeResults> =>
  axe.run(document, { ...options, iframes: false });

export const runAxePartial = (context: Axe.ContextSpec | null, options: Axe.RunOptions) =>
  axe.runPartial(context ?? document, options);

export const finishAxe = (partials: Axe.PartialResults, options: Axe.RunOptions) =>
  axe.finishRun(partials, options);

/** Each frame element that axe expects results for, in its order, with the context to run there. */
export function axeFrames(context: Axe.ContextSpec | null): [Element | null, Axe.FrameContextObject][] {
  return axe.utils
    .getFrameContexts(context ?? document)
    .map(({ frameSelector, frameContext }) => [axe.utils.shadowSelect(frameSelector), frameContext]);
}

export function axeTargets(selectors: Axe.CrossTreeSelector[]): [Element | null, null][] {
  return selectors.map((selector) => [axe.utils.shadowSelect(selector), null]);
}
