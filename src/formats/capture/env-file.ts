// dotenv and Node's parseEnv end an unquoted value at any `#`, which silently cuts passwords short. Here, as
// in a shell, a comment starts after a space.
import { readText } from '../../io/read.js';

/** A longer value would overflow the stack of the pattern below. */
const MAX_ENV_BYTES = 2 ** 20;
const SPACE = String.raw`[^\S\n\r\u2028\u2029]`;
const NAME = String.raw`(?:export${SPACE}+)?(?<name>[\p{L}\p{N}_.-]+)`;
const QUOTED = String.raw`"(?<double>(?:\\[^]|[^"\\])*)"|'(?<single>[^']*)'`;
const ASSIGNMENT = new RegExp(
  String.raw`^${SPACE}*${NAME}${SPACE}*(?:=|:(?=\s))(?:${SPACE}*(?:${QUOTED})${SPACE}*(?:#.*)?|(?<bare>.*))$`,
  'gmu',
);

const unescaped = (text: string): string =>
  text.replace(/\\(["\\$n])/g, (_, letter: string) => (letter === 'n' ? '\n' : letter));

/** The variables of a .env file, whose line ends are LF. The last of a name wins, and `$` expands nothing. */
export function parseEnvFile(text: string): Map<string, string> {
  const variables = new Map<string, string>();
  for (const { groups = {} } of text.matchAll(ASSIGNMENT)) {
    const { name = '', double, single, bare = '' } = groups;
    variables.set(
      name,
      double === undefined ? (single ?? bare.replace(/\s#.*/, '').trim()) : unescaped(double),
    );
  }
  return variables;
}

export const readEnvFile = async (path: string): Promise<Map<string, string>> =>
  parseEnvFile(await readText(path, MAX_ENV_BYTES));
