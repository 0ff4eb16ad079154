import { classifyConsoleEvent, isConsoleNoise } from '../../core/console.js';
import { quote } from '../../core/text.js';
import { bareUrl, lastingFileName } from '../../core/url.js';
import { fail } from '../check.js';
import { CONSOLE_RULES, consoleErrors } from '../console/console-errors.js';
import { lastingMessage } from '../console/lasting-message.js';
import type { ForeignCheck, Recording } from './recording.js';

const MAX_MESSAGE_LENGTH = 300;
/** The browser fetches it by itself. */
const FAVICON = /\/favicon\.ico\b/;

function* messagesOf({ console }: Recording, type: string) {
  for (const event of console) {
    const { url = '' } = event.location;
    if (event.type !== type || isConsoleNoise(event) || FAVICON.test(`${url} ${event.text}`)) continue;
    const [headline = ''] = event.text.trim().split('\n', 1);
    yield {
      event,
      subject: { locator: lastingMessage(event.text) + (url && ` @ ${lastingFileName(url)}`) },
      summary: `The console shows ${quote(headline, MAX_MESSAGE_LENGTH)}${url && ` at ${bareUrl(url)}`}.`,
    };
  }
}

export const loggedErrors: ForeignCheck = {
  ...consoleErrors,

  *judge(recording) {
    for (const { event, subject, summary } of messagesOf(recording, 'error')) {
      const kind = /\bnet::ERR_/.test(event.text) ? 'request-failed' : classifyConsoleEvent(event);
      yield fail(subject, { summary, rule: CONSOLE_RULES.find(({ id }) => id === `error-${kind}`) });
    }
  },
};

export const loggedWarnings: ForeignCheck = {
  id: 'trace-console-warning',
  title: 'The page logged a warning',
  category: 'console',
  severity: 'low',
  why: 'A warning often comes before a fault that people see.',
  fix: 'Mend what the message reports, or stop logging it if it is expected.',

  *judge(recording) {
    for (const { subject, summary } of messagesOf(recording, 'warning')) yield fail(subject, { summary });
  },
};
