import {
  type ConsoleErrorClass,
  classifyConsoleEvent,
  firstStackFrame,
  isConsoleNoise,
} from '../../../core/console.js';
import type { ConsoleEvent } from '../../../core/events.js';
import type { Severity } from '../../../core/severity.js';
import { quote, truncate } from '../../../core/text.js';
import { bareUrl } from '../../../core/url.js';
import { CONSOLE_LOG, type RubricCheck } from '../artifacts.js';

const CLASSES: Record<ConsoleErrorClass, { severity: Severity; what: string; rule: string; fix: string }> = {
  'uncaught-exception': {
    severity: 'high',
    what: 'An exception goes uncaught',
    rule: 'A page must not throw exceptions that nothing handles.',
    fix: 'Mend the code that throws, or catch the failure and tell the user',
  },
  'http-4xx': {
    severity: 'medium',
    what: 'A request is refused with a 4xx status',
    rule: 'A page must not make requests that the server refuses.',
    fix: 'Correct the address or credentials of the request, or stop making it',
  },
  'http-5xx': {
    severity: 'medium',
    what: 'The server fails with a 5xx status',
    rule: 'The requests of a page must not end in server errors.',
    fix: "Find the failure in the server's log and mend it",
  },
  generic: {
    severity: 'medium',
    what: 'An error is logged',
    rule: 'A page must not log errors in normal use.',
    fix: 'Find the code that logs the error and mend its cause',
  },
};

function originOf({ location, text }: ConsoleEvent): string | undefined {
  const frame = firstStackFrame(text);
  return bareUrl(location.url ?? '') || (frame && `${bareUrl(frame.file)}:${frame.line}`);
}

export const consoleErrors: RubricCheck = {
  name: 'console-errors',
  scope: 'console',

  *run(artifacts) {
    for (const event of artifacts.console) {
      const errorClass = classifyConsoleEvent(event);
      if (!errorClass || isConsoleNoise(event)) continue;
      const { severity, what, rule, fix } = CLASSES[errorClass];
      const origin = originOf(event);
      const where = origin ? ` at ${truncate(origin, 120)}` : '';
      const message = quote(event.text.trim().split('\n', 1)[0] ?? '', 200);
      yield {
        severity,
        checkId: `error-${errorClass}`,
        locator: origin ?? 'unknown',
        evidence_path: CONSOLE_LOG,
        title: `${what}${where}.`,
        description: `The console recorded ${message}${where}. ${rule}`,
        recommendation: `${fix}, starting from ${message}${where}.`,
      };
    }
  },
};
