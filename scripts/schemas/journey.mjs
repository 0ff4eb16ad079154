// A journey or a file of stories, in YAML. The names of steps come from their readers; a test holds each shape
// here against its reader. Whether a sentence can be read is beyond a schema.
import { ACTION_SPELLINGS } from '../../dist/formats/journey/data/actions.js';
import { TARGET } from '../../dist/formats/journey/data/shapes.js';
import { anyCase, words } from './described.mjs';

const ref = (name) => ({ $ref: `#/definitions/${name}` });
const either = (...anyOf) => ({ anyOf });
const about = (description, schema) => ({ description, ...(schema.$ref ? either(schema) : schema) });
const [TEXT, FLAG] = [ref('text'), ref('flag')];
const NOTHING = { type: 'null' };
const oneOrMore = (item) => either(item, { type: 'array', minItems: 1, items: item });
const TEXTS = oneOrMore(TEXT);

/** `highRes`, `high-res` and `HIGH_RES` are one key. */
const keyPattern = (names) => `^(${anyCase(names.replace(/(?<=[a-z])(?=[A-Z])/g, '[-_ ]?'))})$`;
const having = (names) => ({ not: { propertyNames: { not: { pattern: keyPattern(names) } } } });

/** Each key of `fields` is a name and its other spellings. Editors offer the first. */
function map(fields, ...needed) {
  const entries = Object.entries(fields);
  return {
    type: 'object',
    minProperties: 1,
    properties: Object.fromEntries(entries.map(([names, schema]) => [names.split('|')[0], schema])),
    patternProperties: Object.fromEntries(
      entries.map(([names, { description: _text, ...schema }]) => [keyPattern(names), schema]),
    ),
    additionalProperties: false,
    ...(needed.length > 0 && { allOf: needed.map(having) }),
  };
}

/** Fields by their labels, as in `{ Email: a@b.co }`. */
const byLabel = (value, ours) => ({
  type: 'object',
  minProperties: 1,
  propertyNames: { not: { enum: ['target', 'selector', 'field', ...ours.split('|')] } },
  additionalProperties: value,
});

const PLACE = `${TARGET}|into|in|to|from`;
const NAMED = `${TARGET}|text`;
const entering = (valueKey, value = TEXT) =>
  either(value, map({ [PLACE]: TEXT, [valueKey]: value }, valueKey), byLabel(value, valueKey));
const clicking = either(TEXT, map({ [NAMED]: TEXT, role: TEXT, double: FLAG }, NAMED));
const ticking = oneOrMore(
  either(TEXT, map({ [NAMED]: TEXT, 'checked|value': FLAG }, NAMED), byLabel(FLAG, 'checked')),
);
const bare = either(NOTHING, { const: true }, { type: 'object', maxProperties: 0 });
const EXPECTED = {
  [`${NAMED}|for`]: TEXTS,
  url: TEXT,
  role: TEXT,
  'absent|gone|hidden|not': TEXTS,
  visible: TEXTS,
};
const FILLED = 'value|text|with';

const ACTIONS = {
  goto: about('Opens a path or an address.', either(TEXT, map({ 'url|path|target': TEXT }))),
  click: about('Clicks a visible text, a label, an accessible name or css=….', clicking),
  doubleClick: about('Double-clicks a target.', clicking),
  hover: about('Moves the pointer onto a target.', either(TEXT, map({ [NAMED]: TEXT, role: TEXT }, NAMED))),
  fill: about(
    'Replaces the text of a field.',
    oneOrMore(either(map({ [PLACE]: TEXT, [FILLED]: TEXT }, PLACE, FILLED), byLabel(TEXT, FILLED))),
  ),
  type: about('Adds text to a field, or to whatever has focus.', entering('value|text')),
  select: about('Chooses an option.', entering('value|option|text|label')),
  check: about('Ticks a checkbox or a radio button.', ticking),
  uncheck: about('Clears a checkbox.', ticking),
  press: about(
    'Presses keys, such as Enter or Ctrl+K.',
    oneOrMore(either(TEXT, map({ 'key|keys|value': TEXT, [`${TARGET}|in|on`]: TEXT }, 'key|keys|value'))),
  ),
  scroll: about(
    'Scrolls to top, bottom, up, down or a target.',
    either(NOTHING, TEXT, map({ 'to|direction': TEXT, [NAMED]: TEXT })),
  ),
  upload: about('Gives files to a file field.', entering('file|files|path|paths|value', TEXTS)),
  dialog: about(
    'Answers an alert, confirm or prompt of the browser.',
    either(
      { enum: ['accept', 'dismiss'] },
      FLAG,
      words(['accept', 'ok', 'confirm', 'dismiss', 'cancel', 'reject']),
      map({ 'accept|action': TEXT, dismiss: TEXT, 'text|value|answer|promptText': TEXT }),
    ),
  ),
  expect: about('Fails the journey unless the page shows this.', oneOrMore(either(TEXT, map(EXPECTED)))),
  expectUrl: about('Fails the journey unless the address contains this.', TEXT),
  wait: about(
    'Waits for a time such as 2s, for a target, or for the page to rest.',
    either(NOTHING, TEXTS, map({ ...EXPECTED, 'ms|milliseconds': TEXT, 'seconds|s': TEXT })),
  ),
  screen: about('Names the present state, for visual criteria.', either(TEXT, map({ name: TEXT }))),
  back: about('Goes back in the history.', bare),
  reload: about('Reloads the page.', bare),
};

function step() {
  const actions = ACTION_SPELLINGS.map((names) => {
    const [name] = names.split('|');
    if (!ACTIONS[name]) throw new Error(`scripts/schemas/journey.mjs has no shape for the step "${name}".`);
    return [names, ACTIONS[name]];
  });
  const data = map({
    ...Object.fromEntries(actions),
    do: about('A plain sentence, such as "Click Save".', TEXT),
    highRes: about('Also takes a screenshot at a high density.', FLAG),
    capture: { type: 'string', pattern: keyPattern('highRes|default') },
  });
  // YAML takes the sentence `Fill Email: pat@example.com` for a map.
  data.patternProperties[' '] = either(TEXT, NOTHING);
  const withOptions = (count) => ({ minProperties: count + 1, maxProperties: count + 1 });
  const [highRes, capture] = [having('highRes'), having('capture')];
  const oneAction = either(
    { not: either(highRes, capture), ...withOptions(0) },
    { oneOf: [highRes, capture], ...withOptions(1) },
    { allOf: [highRes, capture], ...withOptions(2) },
  );
  return either({ type: 'string', minLength: 1 }, { ...data, ...oneAction });
}

export function journeySchema() {
  const optional = (schema) => either(schema, NOTHING);
  const tags = optional(either(TEXT, { type: 'array', items: TEXT }));
  const journey = map(
    {
      version: { description: 'The version of this format.', enum: [1, '1'] },
      name: about('The default is the name of the file.', optional(TEXT)),
      description: optional(TEXT),
      tags,
      'url|startUrl': about(
        'Opened first, in place of the base URL, unless the first step is a goto.',
        optional(TEXT),
      ),
      before: about(
        'Steps that prepare each replay and are not audited.',
        either(ref('steps'), NOTHING, { type: 'array', maxItems: 0 }),
      ),
      steps: about('What the person does. Each step is audited.', ref('steps')),
    },
    'steps',
  );
  // Other tools add keys of their own to stories.
  const story = {
    ...map({ name: TEXT, url: optional(TEXT), tags, workflow: ref('steps') }, 'workflow'),
    additionalProperties: true,
  };
  return {
    title: 'uxray journey',
    anyOf: [journey, { ...map({ stories: oneOrMore(story) }, 'stories'), additionalProperties: true }],
    definitions: {
      text: { type: ['string', 'number', 'boolean'] },
      flag: either({ type: 'boolean' }, words(['true', 'yes', 'on', 'false', 'no', 'off'])),
      step: step(),
      steps: either({ type: 'array', minItems: 1, items: ref('step') }, { type: 'string', minLength: 1 }),
    },
  };
}
