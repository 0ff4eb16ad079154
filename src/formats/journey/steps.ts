// From one item of a `steps:` list, or one sentence, to a step.
import { isScalar } from 'yaml';
import type { Action, JourneyStep } from '../../core/journey.js';
import { isRecord } from '../../io/json.js';
import { ACTION_KEYS, readerFor } from './data/actions.js';
import { describeAction } from './describe.js';
import {
  type Entry,
  flagOf,
  malformed,
  pairsOf,
  plainKey,
  textOf,
  typedTextOf,
  unknownKey,
} from './entry.js';
import { readSentence } from './sentence.js';

const STEP_KEYS = [...ACTION_KEYS, 'do', 'highRes', 'capture'];
const HIGH_RES_MARK = / ?[[(](?:capture: )?high[- ]?res(?:olution)?[\])]\.?$/i;

/** A sentence asks for high resolution by ending in `[high-res]`. */
export function sentenceStep(sentence: string, line: number): JourneyStep {
  const text = sentence.replace(HIGH_RES_MARK, '');
  return { text, actions: readSentence(text), line, ...(text !== sentence && { highRes: true }) };
}

function asksHighRes(key: string, entry: Entry): boolean {
  if (key === 'highres') return flagOf(entry, 'highRes') === true;
  const mode = plainKey(textOf(entry, '"capture"'));
  if (mode === 'highres' || mode === 'default') return mode === 'highres';
  throw malformed(
    entry,
    'There is no such capture mode.',
    'Write "capture: high-res" or "capture: default".',
  );
}

function dataStep(actions: Action | Action[], entry: Entry): JourneyStep {
  const [first, ...rest] = [actions].flat();
  if (!first) throw malformed(entry, 'This step is empty.', 'Write it like this: click: Save');
  return {
    text: [first, ...rest].map(describeAction).join(', then '),
    actions: [first, ...rest],
    line: entry.line,
  };
}

function actionStep(key: string, entry: Entry): JourneyStep {
  if (plainKey(key) === 'do') return sentenceStep(textOf(entry, '"do"'), entry.line);
  const read = readerFor(key);
  if (read) return dataStep(read(entry), entry);
  // YAML takes the sentence `Fill Email: pat@example.com` for a map.
  if (key.includes(' ') && typeof entry.value === 'string') {
    const value = typedTextOf(entry, 'the step');
    const wasQuoted = isScalar(entry.node) && entry.node.type?.startsWith('QUOTE');
    return sentenceStep(`${key}: ${wasQuoted ? `"${value}"` : value}`, entry.line);
  }
  throw unknownKey(key, entry, STEP_KEYS);
}

export function readStep(entry: Entry): JourneyStep {
  if (!isRecord(entry.value)) return sentenceStep(textOf(entry, 'a step'), entry.line);
  const pairs = pairsOf(entry);
  const options = pairs.filter(([key]) => ['highres', 'capture'].includes(plainKey(key)));
  const [action, extra] = pairs.filter((pair) => !options.includes(pair));
  if (!action)
    throw malformed(entry, 'This step has no action.', `Add one of: ${ACTION_KEYS.join(', ')}, do.`);
  if (extra) {
    const [key, place] = extra;
    if (readerFor(key) || key === 'do')
      throw malformed(
        place,
        'A step has one action, and this is a second.',
        `Start a new step with "- ${key}:".`,
      );
    if (!/^(?:target|value|text|role|files?|key|url|absent)$/.test(key))
      throw unknownKey(key, place, STEP_KEYS);
    throw malformed(
      place,
      `"${key}" stands beside the action, not inside it.`,
      'Write it like this: fill: { target: Email, value: pat@example.com }',
    );
  }
  const highRes = options.some(([key, option]) => asksHighRes(plainKey(key), option));
  return { ...actionStep(...action), ...(highRes && { highRes }) };
}
