// Whose fault a failed step of another tool's run is. The app is blamed only on evidence.
import type { Classification } from '../../core/scores.js';
import { quote } from '../../core/text.js';
import { type PageSummary, parsePageSummary } from './page-summary.js';
import type { TrajectoryStep } from './trajectory.js';
import { hasAllWords, wordsOf } from './words.js';

export interface Circumstances {
  previous: TrajectoryStep | undefined;
  /** The scenario's "Expected Satisfaction". */
  promises: readonly string[];
  /** A fault that was measured in the pictures of this step or the one before, as a sentence. */
  measuredFault: string | undefined;
}

export interface Blame {
  classification: Classification;
  /** The evidence, or the lack of it, as a sentence. */
  because: string;
}

const UNINTERPRETABLE = /^could not (?:interpret|parse)\b/i;
const NOT_FOUND = /^(element|(?:verification|navigation) target) not found\b:?(.*)/i;
const APP_ERROR =
  /\b(?:HTTP|status(?: code)?) 5\d\d\b|internal server error|\buncaught\b|\b(?:app|page) crashed\b/i;
const ERROR_TITLE =
  /^(?:error )?(?:404|50[0234])(?:$| ?[-:–|])|\b(?:page|404) not found\b|^not found$|server error|application error|bad gateway|service unavailable/i;
/** They say what kind of thing a target is, not which. */
const GENERIC_WORDS = new Set(
  'a an the on in of is button link field input box icon tab menu panel dialog modal'.split(' '),
);

const app = (because: string): Blame => ({ classification: 'app_issue', because });
const runner = (because: string): Blame => ({ classification: 'runner_issue', because });

function isBlank({ title, buttonCount, inputs, modals, panels }: PageSummary): boolean {
  return title === '' && buttonCount + inputs + modals + panels === 0;
}

/** What a page summary shows to be wrong with the page, as a sentence. */
export function faultInSummary(text: string | undefined): string | undefined {
  const page = parsePageSummary(text);
  if (page && ERROR_TITLE.test(page.title)) return `The app shows an error page, ${quote(page.title)}.`;
  return page && isBlank(page) ? 'The page has no title and no controls.' : undefined;
}

function blameForMissing(
  step: TrajectoryStep,
  target: string,
  isCheck: boolean,
  around: Circumstances,
): Blame {
  const words = wordsOf(target).filter((word) => !GENERIC_WORDS.has(word));
  const page = parsePageSummary(step.summary);
  const listed = page?.buttons.find((name) => hasAllWords(name, words));
  if (listed && !isCheck) return runner(`The page has a button ${quote(listed)}, which the runner missed.`);

  const fault = faultInSummary(step.summary) ?? around.measuredFault;
  if (fault) return app(fault);
  // Runners blame the app for whatever they do not find, so their word needs a second sign.
  const isBlamed = step.category === 'app';
  if (isCheck && isBlamed && around.previous?.status === 'pass') {
    return app('The step before it was carried out, and this result did not follow.');
  }
  const namesEveryButton = page !== undefined && page.buttons.length >= page.buttonCount;
  const isAbsent = isBlamed || (namesEveryButton && !listed && /\bbutton\b/i.test(`${target} ${step.text}`));
  const promise = around.promises.find((sentence) => hasAllWords(sentence, words));
  if (isAbsent && promise)
    return app(`The page lacks it, though the scenario expects ${quote(promise, 100)}.`);
  return {
    classification: 'scenario_issue',
    because:
      'Nothing shows that the app is at fault: the scenario may describe something that it does not have.',
  };
}

/** Nothing when the step only confirms the failure before it. */
export function blameFor(step: TrajectoryStep, around: Circumstances): Blame | undefined {
  const { reason = '', category } = step;
  if (category === 'interpretation' || UNINTERPRETABLE.test(reason)) {
    return runner('The runner could not interpret the step.');
  }
  if (category === 'runner') return runner('The runner reports a failure of its own.');

  const [, sought, target = ''] = NOT_FOUND.exec(reason) ?? [];
  if (sought) {
    const isCheck = /^verification/i.test(sought);
    return isCheck && around.previous?.status === 'fail'
      ? undefined
      : blameForMissing(step, target, isCheck, around);
  }
  const fault = faultInSummary(step.summary) ?? around.measuredFault;
  if (fault) return app(fault);
  if (category === 'app' || APP_ERROR.test(reason)) return app('The runner reports a failure of the app.');
  return runner('Nothing shows that the app is at fault.');
}
