import { classifyConsoleEvent, isConsoleNoise } from '../../core/console.js';
import type { ConsoleEvent, NetworkEvent } from '../../core/events.js';
import type { Step } from '../../core/run.js';
import { compareText, quote } from '../../core/text.js';
import { bareUrl, lastingFileName } from '../../core/url.js';
import { defineCheck, type Failure, fail, type Rule, requestSymptom } from '../check.js';
import { troubleOf } from '../requests.js';
import { lastingMessage, lastingPath } from './lasting-message.js';

const FAMILY = { category: 'console', severity: 'medium' } as const;

const RULES = {
  'uncaught-exception': {
    severity: 'high',
    title: 'A script threw an exception that nothing caught',
    why: 'Whatever the script was doing stopped halfway, so part of the page may be missing or dead.',
    fix: 'Open the file and line named in the message, and mend or handle the error there.',
  },
  'http-4xx': {
    title: 'A request was refused or not found',
    why: 'The page asked for something that it did not get.',
    fix: 'Correct the address or its permissions, or stop requesting it.',
  },
  'http-5xx': {
    title: 'A request failed on the server',
    why: 'The page asked for something that it did not get.',
    fix: 'Find the request in the server’s log and mend the error there.',
  },
  'request-failed': {
    title: 'A request got no answer',
    why: 'The page asked for something that it did not get.',
    fix: 'Check that the address is right, that its server is up, and that no policy blocks it.',
  },
  generic: {
    title: 'The page logged an error',
    why: 'An error in the console means that something did not go as the code expected.',
    fix: 'Mend what the message reports, or log it at a lower level if it is expected.',
  },
} as const;

const ruleOf = (kind: keyof typeof RULES): Rule => ({ id: `error-${kind}`, ...FAMILY, ...RULES[kind] });

export const CONSOLE_RULES: Rule[] = (Object.keys(RULES) as (keyof typeof RULES)[]).map(ruleOf);

/** The browser fetches icons by itself, when it gets round to it. */
const isIconRequest = ({ type, url }: NetworkEvent): boolean =>
  type === 'other' && /\.(ico|png|svg|gif)$/.test(bareUrl(url));

function hasFailed(request: NetworkEvent): boolean {
  const { url, ts } = request;
  const isNoise =
    isIconRequest(request) || isConsoleNoise({ ts, type: 'error', text: '', location: { url } });
  return !isNoise && troubleOf(request) !== undefined;
}

/** The path alone on the page's own origin, which keeps a port that changes out of the findings. */
function shortUrl(address: string, step: Step): string {
  const own = step.finalUrl && URL.canParse(step.finalUrl) ? `${new URL(step.finalUrl).origin}/` : undefined;
  return bareUrl(own && address.startsWith(own) ? address.slice(own.length - 1) : address);
}

function requestFailure({ url, method, status = 0, error = '', type }: NetworkEvent, step: Step): Failure {
  const what = `${method} ${shortUrl(url, step)} (${type})`;
  const isHttp = status >= 400;
  return fail(
    { locator: `${method} ${lastingPath(url)}` },
    {
      rule: ruleOf(isHttp ? (status < 500 ? 'http-4xx' : 'http-5xx') : 'request-failed'),
      summary: isHttp ? `${what} answered with status ${status}.` : `${what} failed: ${error}.`,
      measured: isHttp ? { status } : { error },
      symptom: requestSymptom(url),
    },
  );
}

function messageFailure(event: ConsoleEvent, step: Step): Failure {
  const { url = '', lineNumber = 0 } = event.location;
  // The same inline script on 200 pages is one cause, so the page's own name stays out of the locator.
  const isInline = url === '' || bareUrl(url) === bareUrl(step.finalUrl ?? step.url);
  const place = url === '' ? '' : ` at ${shortUrl(url, step)}:${lineNumber + 1}`;
  const kind = classifyConsoleEvent(event) ?? 'generic';
  const [headline = ''] = event.text.trim().split('\n', 1);
  return fail(
    { locator: `${lastingMessage(event.text)} @ ${isInline ? 'inline' : lastingFileName(url)}` },
    {
      // The driver knows which exceptions were really uncaught; an error that was caught and logged is not.
      rule: ruleOf(kind === 'uncaught-exception' && !event.uncaught ? 'generic' : kind),
      summary: `The console shows ${quote(headline, 300)}${place}.`,
    },
  );
}

export const consoleErrors = defineCheck({
  ...FAMILY,
  id: 'console-errors',
  rulePrefix: 'error-',
  title: 'A script or a request failed',
  why: 'Exceptions, failed requests and logged errors each run as a rule `error-<kind>`. Tooling noise is left out.',
  fix: 'Follow the advice of the rule that failed.',
  needs: ['console', 'network'],

  *run({ console, network, step }) {
    // Requests end in any order, and the findings must not depend on it.
    const failed = network
      .filter((request) => !request.earlier && hasFailed(request))
      .sort((a, b) => compareText(a.url, b.url));
    const explained = new Set<NetworkEvent>();

    for (const event of console) {
      if (!['error', 'assert'].includes(event.type) || isConsoleNoise(event)) continue;
      // The browser's echo of a failed request.
      if (event.text.startsWith('Failed to load resource')) continue;
      const named = event.uncaught ? [] : failed.filter(({ url }) => event.text.includes(`'${url}'`));
      // A 404 is why a style sheet has the wrong type, whereas a policy is why a request got no answer.
      if (named.some(({ status = 0 }) => status >= 400)) continue;
      for (const request of named) explained.add(request);
      yield { ...messageFailure(event, step), symptom: named[0] && requestSymptom(named[0].url) };
    }
    for (const request of failed) if (!explained.has(request)) yield requestFailure(request, step);
  },
});
