// The three forms that a journey is written in.
import { parse } from 'node:path';
import { isScalar } from 'yaml';
import type { Journey, JourneyStep } from '../../core/journey.js';
import { closest, slugOf } from '../../core/text.js';
import { isRecord } from '../../io/json.js';
import { addressOf } from './data/actions.js';
import {
  type Entry,
  type Fields,
  fieldsOf,
  itemsOf,
  malformed,
  optionalTextOf,
  pairsOf,
  plainKey,
  tagsOf,
  unknownKey,
} from './entry.js';
import { opensNamedPage } from './grammar/navigation.js';
import type { Scenario } from './scenario.js';
import { readStep, sentenceStep } from './steps.js';

const VERSION = 1;
const JOURNEY_KEYS = ['version', 'name', 'description', 'tags', 'url|startUrl', 'before', 'steps'];
const STORY_KEYS = ['name', 'type', 'url', 'persona', 'tags', 'workflow'];
const SAFE_ID = /^[\p{L}\p{N}_][\p{L}\p{N}._-]{0,99}(?<!\.)$/u;

const idOf = (name: string, file: string): string =>
  slugOf(name.normalize()) || slugOf(parse(file).name.normalize()) || 'journey';

/** A block of text has a step on each line, also when YAML would fold its lines into one. */
function linesOf({ value, node, line, source }: Entry): JourneyStep[] {
  const [start, end] = isScalar(node) && node.type?.startsWith('BLOCK') ? (node.range ?? []) : [];
  const lines = (start === undefined ? String(value) : source.text.slice(start, end)).split('\n');
  return lines.flatMap((text, index) => {
    const isHeader = start !== undefined && index === 0;
    if (isHeader || /^(?:#|$)/.test(text.trim())) return [];
    return sentenceStep(text.trim(), start === undefined ? line : source.lineAt(start) + index);
  });
}

function stepsOf(entry: Entry | undefined): JourneyStep[] {
  if (typeof entry?.value === 'string') return linesOf(entry);
  if (entry && isRecord(entry.value))
    throw malformed(entry, 'The steps are not a list.', 'Start each step with "- ".');
  return itemsOf(entry).map(readStep);
}

function headOf(fields: Fields, file: string): Pick<Journey, 'id' | 'name' | 'tags' | 'file' | 'startUrl'> {
  const name = optionalTextOf(fields.name, '"name"') ?? parse(file).name;
  const startUrl = fields.url && fields.url.value !== null ? { startUrl: addressOf(fields.url) } : {};
  return { id: idOf(name, file), name, tags: tagsOf(fields.tags), file, ...startUrl };
}

export function ownJourney(root: Entry): Journey {
  if (!isRecord(root.value))
    throw malformed(
      root,
      'This is no journey.',
      'Write "steps:", and under it a list such as "- goto: /signup".',
    );
  // A later version may have keys that this one lacks, so it is looked at first.
  const version = pairsOf(root).find(([key]) => plainKey(key) === 'version')?.[1];
  if (version && Number(version.value) !== VERSION) {
    throw malformed(
      version,
      `This uxray reads journeys of version ${VERSION} only.`,
      `Write "version: ${VERSION}", or update uxray.`,
    );
  }
  const fields = fieldsOf(root, JOURNEY_KEYS);
  const steps = stepsOf(fields.steps);
  if (steps.length === 0)
    throw malformed(
      fields.steps ?? root,
      'The journey has no steps.',
      'List them under "steps:", such as "- goto: /signup".',
    );
  return { ...headOf(fields, root.file), form: 'journey', before: stepsOf(fields.before), steps };
}

function story(entry: Entry): Journey {
  const fields: Fields = Object.fromEntries(pairsOf(entry).map(([key, field]) => [key.toLowerCase(), field]));
  // Other tools add keys of their own, so only a likely slip is refused.
  const missing = STORY_KEYS.filter((key) => !fields[key]);
  for (const [key, field] of pairsOf(entry)) {
    if (!STORY_KEYS.includes(key.toLowerCase()) && closest(key, missing))
      throw unknownKey(key, field, missing);
  }
  const head = headOf(fields, entry.file);
  const [first, ...rest] = stepsOf(fields.workflow);
  if (!first)
    throw malformed(
      entry,
      'The story has no steps.',
      'Write "workflow: |", and under it one step on each line.',
    );
  // "Navigate to the login page", as a first step, means the story's own URL.
  const url = first.actions.length === 1 && opensNamedPage(first.text) ? head.startUrl : undefined;
  const opening: JourneyStep = url ? { ...first, actions: [{ kind: 'goto', url }] } : first;
  return { ...head, form: 'story', before: [], steps: [opening, ...rest] };
}

export function storyJourneys(stories: Entry): Journey[] {
  const entries = itemsOf(stories);
  if (entries.length > 0) return entries.map(story);
  throw malformed(
    stories,
    'There are no stories.',
    'List them under "stories:", each with a name, a url and a workflow.',
  );
}

export function scenarioJourney({ id, title, tags, steps }: Scenario, file: string): Journey {
  // "Fill in the form:" only heads the steps under it. "Verify these are gone:" changes what they mean.
  const isHeading = (step: JourneyStep) =>
    step.actions[0].kind === 'unreadable' &&
    !/\b(?:verify|check|confirm|ensure|expect|should|if|repeat)\b/i.test(step.text);
  const read = steps.flatMap(({ text, line, introduces }) => {
    const step = sentenceStep(text, line);
    return introduces && isHeading(step) ? [] : step;
  });
  if (read.length === 0)
    throw malformed(
      { file, line: 1 },
      'The scenario has no steps.',
      'Add a "## Steps" heading, and under it a numbered list.',
    );
  return {
    id: SAFE_ID.test(id) ? id : idOf(id, file),
    name: title,
    tags,
    file,
    form: 'scenario',
    before: [],
    steps: read,
  };
}
