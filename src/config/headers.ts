// Header values are secrets, and so is a line that may hold one: no message here repeats them.
import type { Environment } from '../core/environment.js';
import { UserError } from '../core/errors.js';
import { isRecord } from '../io/json.js';
import { inside, type Place, refusal, textOf } from './source.js';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/;
/** The browser refuses to send a request in which one of these was replaced. */
const BROWSERS_OWN = /^(host|content-length|transfer-encoding|te|trailer|upgrade|keep-alive|set-cookie)$/i;
const VARIABLE = /\$\{([A-Za-z_]\w*)\}/g;
const EXAMPLE = 'Write each header as "Name: value", such as "X-Preview: on".';

/** From a map, from `Name: value` lines, or from a list of either. */
export function readHeaders(value: unknown, place: Place): Record<string, string> {
  return Object.fromEntries(
    Array.isArray(value)
      ? value.flatMap((item, index) => entriesOf(item, inside(place, index)))
      : entriesOf(value, place),
  );
}

function entriesOf(value: unknown, place: Place): [string, string][] {
  const pairs = isRecord(value) ? Object.entries(value) : [splitLine(value, place)];
  return pairs.map(([name, raw]) => {
    if (!HEADER_NAME.test(name)) {
      throw refusal(place, 'has a name with a space or another character that HTTP forbids', EXAMPLE);
    }
    if (BROWSERS_OWN.test(name)) {
      throw refusal(place, `sets ${name}, which only the browser may set`, 'Remove that header.');
    }
    const text = textOf(raw, isRecord(value) ? inside(place, name) : place);
    // Unnamed, since YAML makes a name of whatever follows a comma in `{A: b,c}`.
    if (text === undefined)
      throw refusal(place, 'has a header without text as its value', 'Put each value in quotes.');
    return [name, text];
  });
}

function splitLine(line: unknown, place: Place): [string, string] {
  const [, name, value] = (typeof line === 'string' && line.match(/^([^:]*):(.*)$/s)) || [];
  if (name === undefined || value === undefined)
    throw refusal(place, 'needs a name, a colon and a value', EXAMPLE);
  return [name.trim(), value];
}

/** Fills in `${NAME}`. Of two names that differ only in case, the later one stays. */
export function finishHeaders(headers: Record<string, string>, env: Environment): Record<string, string> {
  const distinct = new Map(Object.entries(headers).map((entry) => [entry[0].toLowerCase(), entry]));
  return Object.fromEntries(Array.from(distinct.values(), ([name, text]) => [name, expand(name, text, env)]));
}

function expand(header: string, template: string, env: Environment): string {
  // Text copied from a web page brings no-break spaces, which no server takes for spaces.
  const value = template
    .replaceAll('\u00a0', ' ')
    .trim()
    .replace(VARIABLE, (_, variable: string) => {
      // CI systems pass a missing secret as an empty variable.
      const text = env[variable]?.trim();
      if (text) return text;
      throw new UserError('unset-variable', {
        message: `The header ${header} needs the environment variable ${variable}, which is not set.`,
        next: `Set ${variable}, or remove the header.`,
      });
    });
  if (HEADER_VALUE.test(value)) return value;
  throw new UserError('invalid-setting', {
    message: `The value of the header ${header} holds a line break or another character that HTTP forbids.`,
    next: 'Keep the value on one line, and percent-encode characters outside Latin-1.',
  });
}
