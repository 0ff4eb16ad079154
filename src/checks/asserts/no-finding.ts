import type { Evaluation } from '../../core/evaluation.js';
import type { Occurrence } from '../../core/finding.js';
import { formatSize } from '../../core/geometry.js';
import type { Step } from '../../core/run.js';
import type { Policy } from '../../core/settings.js';
import { plural } from '../../core/text.js';
import { isOn } from '../engine/policy.js';
import type { ListedRule } from '../rules.js';
import { failed, type Measurement, passed, unmeasured } from './reading.js';

const isAt = (step: Step, { url, viewport, step: index, walk, stress }: Occurrence): boolean =>
  !stress &&
  url === step.url &&
  viewport === formatSize(step.viewport) &&
  index === step.index &&
  walk === step.play?.walk;

/** The rule ran on the step, could decide, and has no finding there. Ignored findings do not count. */
export function measureNoFinding(
  rule: Pick<ListedRule, 'id'> & Partial<ListedRule>,
  step: Step,
  { findings, outcomes, notSeen }: Evaluation,
  policy: Policy,
): Measurement {
  const { id, family } = rule;
  const found = findings.filter(
    ({ check, checkId, occurrences }) =>
      [check, checkId].includes(id) && occurrences.some((at) => isAt(step, at)),
  );
  const [first] = found;
  if (first) return failed(`${id} has ${plural(found.length, 'finding')}. ${first.title}. ${first.summary}`);

  const outcome = outcomes[step.name]?.[family ?? id];
  const hasRun = outcome !== undefined && outcome !== 'skipped' && isOn(policy, rule, family);
  if (!hasRun) return unmeasured(`${id} is switched off, or needs evidence that this screen does not have.`);
  // The outcome of a family speaks of all its rules, and only this one's doubts matter.
  const doubt = notSeen.find(({ note, steps }) => steps.includes(step.name) && note.startsWith(`${id} `));
  if (doubt) return unmeasured(doubt.note);
  const isOpen = outcome === 'errored' || (outcome === 'undecided' && !family);
  return isOpen ? unmeasured(`${id} could not decide.`) : passed(`${id} has no finding.`);
}
