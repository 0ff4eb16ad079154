import { basename } from 'node:path';
import type { Action } from '../../core/journey.js';
import { isSecretField } from './secrets.js';
import { withoutVariables } from './variables.js';

/** Text for no named field may be going into a password field, too. */
const shown = (value: string, target?: string): string =>
  (!target || isSecretField(target)) && withoutVariables(value) ? '•••' : `"${value}"`;

const named = ({ target, role }: { target: string; role?: string }) =>
  role ? `the "${target}" ${role}` : `"${target}"`;
const within = (word: string, target?: string) => (target ? ` ${word} "${target}"` : '');

/** The sentence for a step that was written as data. */
export function describeAction(action: Action): string {
  switch (action.kind) {
    case 'goto':
      return `Go to ${action.url}`;
    case 'open':
      return `Open the ${action.name} page`;
    case 'back':
      return 'Go back';
    case 'reload':
      return 'Reload the page';
    case 'click':
      return `${action.double ? 'Double-click' : 'Click'} ${named(action)}`;
    case 'hover':
      return `Hover over ${named(action)}`;
    case 'fill':
      return `Fill "${action.target}" with ${shown(action.value, action.target)}`;
    case 'type':
      return `Type ${shown(action.value, action.target)}${within('in', action.target)}`;
    case 'select':
      return `Select "${action.value}"${within('from', action.target)}`;
    case 'check':
      return `${action.checked ? 'Check' : 'Uncheck'} "${action.target}"`;
    case 'press':
      return `Press ${action.key}${within('in', action.target)}`;
    case 'scroll':
      if (typeof action.to === 'object') return `Scroll to "${action.to.target}"`;
      return action.to === 'up' || action.to === 'down'
        ? `Scroll ${action.to}`
        : `Scroll to the ${action.to}`;
    case 'upload':
      return `Upload ${action.files.map((file) => `"${basename(file)}"`).join(' and ')} to "${action.target}"`;
    case 'dialog':
      return `${action.accept ? 'Accept' : 'Dismiss'} the dialog`;
    case 'expect':
      return `Verify ${named(action)} is ${action.absent ? 'gone' : 'visible'}`;
    case 'expect-url':
      return `Verify the URL contains "${action.url}"`;
    case 'wait':
      return action.ms === undefined ? 'Wait for the page to settle' : `Wait ${action.ms} ms`;
    case 'screen':
      return `Screen "${action.name}"`;
    case 'unreadable':
      return action.hint;
  }
}
