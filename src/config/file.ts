import { dirname, join, relative } from 'node:path';
import { isMap, isScalar, YAMLError } from 'yaml';
import { UserError } from '../core/errors.js';
import { settingsSchema } from '../core/settings.js';
import { isRecord } from '../io/json.js';
import { isWithin } from '../io/paths.js';
import { kindOfPath, readText } from '../io/read.js';
import { lineAt, type Slip, slipInJson, slipInYaml } from '../io/slips.js';
import { type ParsedYaml, parseYaml } from '../io/yaml.js';
import { refuseUnknownKeys } from './read-value.js';
import { badValue, type Path, type Place, pathText, refusal, type Source } from './source.js';

const CONFIG_VERSION = 1;
const FILE_NAMES = ['uxray.config.yaml', 'uxray.config.yml', 'uxray.config.json'];

export async function findConfigFile(cwd: string): Promise<string | undefined> {
  const kinds = await Promise.all(FILE_NAMES.map((name) => kindOfPath(join(cwd, name))));
  const [first, second] = FILE_NAMES.filter((_, index) => kinds[index]);
  if (second) {
    throw new UserError('several-configs', {
      message: `${cwd} has both ${first} and ${second}.`,
      next: 'Keep one of them, or name one with --config.',
    });
  }
  return first && join(cwd, first);
}

export async function readConfigFile(path: string, cwd: string): Promise<Source> {
  const name = isWithin(cwd, path) ? relative(cwd, path) : path;
  const text = await readText(path);
  const { value, document, lineOf } = parse(text, name);
  const values = value ?? {};
  if (!isRecord(values)) {
    throw new UserError('invalid-config', {
      message: `${name} is not a map of settings.`,
      next: 'Write one "key: value" on each line, such as "timeout: 60".',
    });
  }
  // A list or a map starts below its key, and the key is what a message names.
  const keyLineOf = (at: Path): number => {
    const parent = document.getIn(at.slice(0, -1), true);
    const keys = isMap(parent) ? parent.items.map(({ key }) => key).filter(isScalar) : [];
    const offset = keys.find((key) => String(key.value) === at.at(-1))?.range?.[0];
    return offset === undefined ? lineOf(at) : lineAt(text, offset);
  };
  const source: Source = {
    values,
    dir: dirname(path),
    describe: (at) => `${name}:${keyLineOf(at)}: ${pathText(at)}`,
    typedAt(at: Path) {
      const node = document.getIn(at, true);
      const isPlain = isScalar(node) && node.type === 'PLAIN';
      return { text: isPlain ? node.source : undefined, comment: (isPlain && node.comment) || undefined };
    },
  };
  // First, since a newer file is likely to have keys that we do not know.
  checkVersion(values.version ?? CONFIG_VERSION, { source, path: ['version'] });
  refuseUnknownKeys(values, [...Object.keys(settingsSchema.shape), 'version', '$schema'], {
    source,
    path: [],
  });
  return source;
}

function checkVersion(version: unknown, place: Place): void {
  if (Number(version) === CONFIG_VERSION) return;
  if (!(Number(version) > CONFIG_VERSION))
    throw badValue(place, version, `Write "version: ${CONFIG_VERSION}".`);
  throw refusal(
    place,
    `is ${Number(version)}, and this uxray reads version ${CONFIG_VERSION}`,
    'Upgrade uxray.',
  );
}

const isJson = (name: string): boolean => /\.json$/i.test(name);

function parse(text: string, name: string): ParsedYaml {
  try {
    const parsed = parseYaml(text, name);
    // YAML only warns of a tag that it does not know, and reads `!abc` as an empty value.
    const unknownTag = parsed.document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (unknownTag) throw syntaxError(name, unknownTag);
    return parsed;
  } catch (error) {
    throw error instanceof UserError && error.code === 'invalid-yaml'
      ? syntaxError(name, error.cause, (isJson(name) ? slipInJson : slipInYaml)(text))
      : error;
  }
}

/** The parser's messages quote the file, which may hold a token. Only their code and line get out. */
function syntaxError(name: string, cause: unknown, slip?: Slip): UserError {
  const fault = cause instanceof YAMLError ? cause : undefined;
  const format = isJson(name) ? 'JSON' : 'YAML';
  if (slip) {
    const message = `${name}:${slip.line} is not valid ${format}.`;
    return new UserError('invalid-config', { message, reason: slip.reason, next: slip.next });
  }
  return new UserError('invalid-config', {
    message: `${name}${fault?.linePos ? `:${fault.linePos[0].line}` : ''} is not valid ${format}.`,
    reason: `The parser reports: ${(fault?.code ?? 'BAD_ALIAS').toLowerCase().replaceAll('_', ' ')}.`,
    next: isJson(name)
      ? 'Look for a missing comma, quote or bracket at that line or just above it.'
      : 'Indent with spaces, give each key once, and quote values that hold ": " or start with a symbol.',
  });
}
