import type { History } from '../../core/evidence.js';
import type { Step } from '../../core/run.js';
import type { Page, PageNode } from '../../facts/page.js';
import { clickableAround, controlAround } from '../../facts/targets/controls.js';
import { findTargets, type Purpose } from '../../facts/targets/find.js';
import type { Subject } from '../check.js';
import { isAct, targetOf } from './acts.js';

const PURPOSES: Partial<Record<string, Purpose>> = {
  click: 'click',
  hover: 'hover',
  fill: 'fill',
  type: 'fill',
  select: 'select',
  check: 'check',
  upload: 'upload',
};

/** A step that could not get at its target has not recorded it, so it is looked up again. */
function unreachedTargetOf(before: Page, { action: { kind, target }, play }: Step): PageNode | undefined {
  const purpose = PURPOSES[kind];
  if (!purpose || !target || play?.failure?.kind === 'target-missing') return undefined;
  const [found, ...others] = findTargets(before, { target, purpose });
  if (!found || others.length > 0) return undefined;
  const { node, face = node } = found;
  return controlAround(face) ?? clickableAround(face) ?? face;
}

/** What a failed step is about: its target, or else the step itself, by a name that outlives a change in its number. */
export function stoppedAt(before: Page, { walk }: History, step: Step): Subject {
  const target = isAct(step) ? (targetOf(before, step) ?? unreachedTargetOf(before, step)) : undefined;
  return target ?? { locator: `${walk.journey.id}: ${step.play?.text}` };
}
