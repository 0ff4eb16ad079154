// The config as people write it. It follows the settings' schema as src/config/read-value.ts does, so a new
// setting needs no code here.
import { readFileSync } from 'node:fs';
import { resolveSettings } from '../../dist/config/resolve.js';
import { SPELLINGS } from '../../dist/config/spellings.js';
import { settingsSchema } from '../../dist/core/settings.js';
import { anyCase, described, words } from './described.mjs';

const NOTHING = { type: 'null' };
const OFF = [{ enum: [false, 0] }, words(['off', 'no', 'false', '0'])];
const SWITCH = [
  { type: 'boolean' },
  { enum: [0, 1] },
  words(['true', 'yes', 'on', '1', 'false', 'no', 'off', '0']),
];
const SIZE = '\\s*[1-9]\\d*(px)?\\s*[xX×]\\s*[1-9]\\d*(px)?\\s*';
const UNITS = ['ms', 'milliseconds?', 's', 'secs?', 'seconds?', 'm', 'mins?', 'minutes?']
  .map(anyCase)
  .join('|');
const HEADER_LINE = { type: 'string', pattern: '^[^:]+:' };

/** By path, the forms of a value that has a spelling of its own. `forms` are those that follow from its type. */
const SPELLED = {
  'viewports.*': (forms) => [
    { type: 'string', pattern: `^${SIZE}(,${SIZE})*$`, examples: ['375x667'] },
    ...forms,
  ],
  headers: (forms) => [...forms, HEADER_LINE, { type: 'array', items: HEADER_LINE }],
  sitemap: (forms) => [...forms, { const: true }],
  storybook: (forms) => [...forms, { const: true }],
  'checks.*': (forms) => [...forms, { type: 'boolean' }, words(['true', 'yes', 'false', 'no'])],
  'ignore.*': ([rule]) => [
    {
      ...rule,
      anyOf: [['fingerprint'], ['check', 'selector'], ['check', 'locator']].map((required) => ({ required })),
    },
  ],
  'ignore.*.expires': () => [
    { type: 'string', pattern: '^\\d{4}[-/.](0?[1-9]|1[0-2])[-/.](0?[1-9]|[12]\\d|3[01])$' },
  ],
  'ignore.*.fingerprint': () => [{ type: 'string', pattern: '^[0-9a-fA-F]{16}$' }],
};

const TIME = [
  { type: 'number', exclusiveMinimum: 0 },
  { type: 'string', pattern: `^\\d*\\.?\\d+ ?(${UNITS})?$`, examples: ['30s', '5000ms', '2m'] },
];

/** The meaning of each key in the tables of docs/configuration.md, by its path. */
function documented() {
  const meanings = new Map();
  let prefix = '';
  for (const line of readFileSync(new URL('../../docs/configuration.md', import.meta.url), 'utf8').split(
    /\r?\n/,
  )) {
    if (line.startsWith('#')) prefix = line.startsWith('### ') ? `${line.slice(4)}.` : '';
    const [, key, meaning] = line.match(/^\| `(\w+)` \|(?:.*\|)? (.+) \|$/) ?? [];
    if (key) meanings.set(prefix + key, `${meaning.replace(/\[([^\]]+)\]\([^)]+\)/g, '$1')}.`);
  }
  return meanings;
}

const MEANINGS = documented();

function formsByType(schema, path) {
  if (schema.enum) return [schema, words(schema.enum.map(String))];
  switch (schema.type) {
    case 'boolean':
      return SWITCH;
    case 'integer':
    case 'number':
      return [schema, { type: 'string', pattern: schema.type === 'integer' ? '^\\d+$' : '^\\d*\\.?\\d+$' }];
    case 'string': {
      const { format, ...text } = schema;
      if (format === 'uri') return [{ ...text, pattern: '^https?://' }];
      return [{ ...text, type: ['string', 'number'] }];
    }
    case 'array': {
      const forms = formsOf(schema.items, `${path}.*`);
      return [{ ...schema, items: { anyOf: forms } }, ...forms];
    }
    case 'object': {
      if (!schema.properties)
        return [{ ...schema, additionalProperties: field(schema.additionalProperties, `${path}.*`) }];
      const fields = Object.entries(schema.properties).map(([key, value]) => [
        key,
        field(value, `${path}.${key}`, schema.required?.includes(key) ? [] : [NOTHING]),
      ]);
      return [{ ...schema, properties: Object.fromEntries(fields) }];
    }
    default:
      return [schema];
  }
}

function formsOf({ description: _description, default: _default, ...schema }, path) {
  if (SPELLINGS[path] === SPELLINGS.timeout) return TIME;
  const forms = formsByType(schema, path);
  return SPELLED[path]?.(forms) ?? forms;
}

/** A key with no value keeps its default. */
function field(schema, path, more = [NOTHING]) {
  const description = MEANINGS.get(path.replaceAll('.*', '')) ?? schema.description;
  return { description, default: schema.default, anyOf: [...formsOf(schema, path), ...more] };
}

/** Asks the resolver itself whether `off` undoes a setting. */
async function canBeOff(key) {
  const options = { config: false, env: {}, [key]: 'off' };
  const value = await resolveSettings(options).then(
    ({ settings }) => settings[key] ?? {},
    () => 'refused',
  );
  return typeof value === 'object' && Object.keys(value).length === 0;
}

export async function configSchema() {
  const properties = {
    $schema: { type: 'string' },
    version: { description: 'The version of this format.', enum: [1, '1', null] },
  };
  for (const [key, schema] of Object.entries(described(settingsSchema).properties))
    properties[key] = field(schema, key, [...((await canBeOff(key)) ? OFF : []), NOTHING]);
  // A file of comments alone is null.
  return { title: 'uxray config', type: ['object', 'null'], properties, additionalProperties: false };
}
