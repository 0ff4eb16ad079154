import { quote } from '../../core/text.js';
import { isRunnerIssue, withCandidates } from '../../core/walk.js';
import { defineCheck, fail, INAPPLICABLE, requestSymptom } from '../check.js';
import { stoppedAt } from './stopped.js';

export const stepFailed = defineCheck({
  id: 'step-failed',
  title: 'A step of a journey cannot be done',
  category: 'flow',
  severity: 'high',
  why: 'Whoever takes this path cannot finish their task.',
  fix: 'Mend the app at this step, or update the journey if the app has changed on purpose.',
  needs: ['before', 'history', 'network'],

  *run({ before, history, network, step }) {
    const { failure, text = '' } = step.play ?? {};
    if (!failure || isRunnerIssue(failure) || failure.kind === 'keyboard-unreachable')
      return yield INAPPLICABLE;
    const { reason, next } = withCandidates(failure);
    const refused = network.filter(({ type, status = 0 }) => type === 'document' && status >= 400);
    yield fail(stoppedAt(before, history, step), {
      summary: `Step ${step.index + 1}, ${quote(text, 120)}, failed. ${reason}`,
      measured: { failure: failure.kind },
      rule: { fix: next },
      explains: failure.kind === 'navigation-failed' ? refused.map(({ url }) => requestSymptom(url)) : [],
    });
  },
});
