import { dirname, join, relative } from 'node:path';
import { isScalar, YAMLError } from 'yaml';
import { UserError } from '../core/errors.js';
import { settingsSchema } from '../core/settings.js';
import { isRecord } from '../io/json.js';
import { kindOfPath, readText } from '../io/read.js';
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
  const name = relative(cwd, path).startsWith('..') ? path : relative(cwd, path);
  const { value, document, lineOf } = parse(await readText(path), name);
  const values = value ?? {};
  if (!isRecord(values)) {
    throw new UserError('invalid-config', {
      message: `${name} is not a map of settings.`,
      next: 'Write one "key: value" on each line, such as "timeout: 60".',
    });
  }
  const source: Source = {
    values,
    dir: dirname(path),
    describe: (at) => `${name}:${lineOf(at)}: ${pathText(at)}`,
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

/** The parser's errors quote the file, which may hold a token. Only their wording and line get out. */
function parse(text: string, name: string): ParsedYaml {
  try {
    return parseYaml(text, name);
  } catch (error) {
    if (!(error instanceof UserError) || error.code !== 'invalid-yaml') throw error;
    const line = error.cause instanceof YAMLError ? error.cause.linePos?.[0].line : undefined;
    const isJson = /\.json$/i.test(name);
    throw new UserError('invalid-config', {
      message: `${name}${line ? `:${line}` : ''} is not valid ${isJson ? 'JSON' : 'YAML'}.`,
      reason: `${error.reason?.replace(/(: | ?\\| at line \d|\.$).*/s, '')}.`,
      next: isJson ? 'Look for a missing comma, quote or bracket at that line or just above it.' : error.next,
    });
  }
}
