// Drives axe-core, which is loaded into this world first.
import type Axe from 'axe-core';
import { orientationRules } from './orientation.js';

type RawNode = Record<'any' | 'all' | 'none', { result: unknown }[]>;
interface RawRule {
  id: string;
  nodes: RawNode[];
}
type Evaluate = (
  this: unknown,
  node: unknown,
  options: unknown,
  virtual: unknown,
  context: unknown,
) => unknown;

/** The parts of axe that its types leave out. The tests compare our results with those of a plain axe. */
interface Internals {
  _audit: {
    checks: Record<string, { evaluate: Evaluate; after?: unknown }>;
    getRule(id: string): Record<'any' | 'all' | 'none', (string | { id: string })[]>;
    run(context: unknown, options: unknown, resolve: (rules: RawRule[]) => void, reject: unknown): void;
  };
}

declare const axe: typeof Axe & Internals;

let isPrepared = false;

export const hasAxe = (): boolean => isPrepared;

const passes = ({ any, all, none }: RawNode): boolean =>
  (any.length === 0 || any.some(({ result }) => result === true)) &&
  all.every(({ result }) => result === true) &&
  none.every(({ result }) => result === false);

/** Describing an element costs more than testing it, so those that pass are dropped before axe does that. */
function dropPasses(): void {
  const audit = axe._audit;
  const run = audit.run.bind(audit);
  const comparesElements = (ruleId: string) => {
    const { any, all, none } = audit.getRule(ruleId);
    return [...any, ...all, ...none].some(
      (check) => audit.checks[typeof check === 'string' ? check : check.id]?.after,
    );
  };
  const withoutPasses = (rule: RawRule): RawRule =>
    comparesElements(rule.id) ? rule : { ...rule, nodes: rule.nodes.filter((node) => !passes(node)) };
  audit.run = (context, options, resolve, reject) =>
    run(context, options, (rules) => resolve(rules.map(withoutPasses)), reject);
}

/** axe would fetch the style sheets again to read them. It gets those that the page already has. */
function lendStyleSheets(): void {
  const check = axe._audit.checks['css-orientation-lock'];
  if (!check) return;
  const { evaluate } = check;
  check.evaluate = function (node, options, virtual) {
    const cssom = [{ root: document, sheet: { cssRules: orientationRules() } }];
    return evaluate.call(this, node, options, virtual, { cssom });
  };
}

export function prepareAxe(): void {
  dropPasses();
  lendStyleSheets();
  isPrepared = true;
}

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
