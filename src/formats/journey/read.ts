// Reads journeys, and refuses before any browser starts whatever could not be replayed.

import { dirname, resolve } from 'node:path';
import type { Environment } from '../../core/environment.js';
import { UserError } from '../../core/errors.js';
import type { Journey, JourneyStep } from '../../core/journey.js';
import { kindOfPath, readText } from '../../io/read.js';
import { malformed, type Place, pairsOf, parseEntry } from './entry.js';
import { isMarkdown, journeyFilesIn } from './find.js';
import { ownJourney, scenarioJourney, storyJourneys } from './journeys.js';
import { withStoredReadings } from './readings.js';
import { readScenario } from './scenario.js';
import { fillVariables, readVariable, variablesIn } from './variables.js';

interface Surroundings {
  cwd: string;
  env: Environment;
}

async function filesAt(path: string): Promise<string[]> {
  if ((await kindOfPath(path)) !== 'folder') return [path];
  const files = await journeyFilesIn(path);
  if (files.length > 0) return files;
  throw new UserError('no-journeys', {
    message: `There are no journeys in ${path}.`,
    next: 'Add a YAML file with "steps:" or "stories:", or a Markdown scenario with a "## Steps" heading.',
  });
}

async function journeysIn(file: string): Promise<Journey[]> {
  if (isMarkdown(file)) return [scenarioJourney(await readScenario(file), file)];
  const root = parseEntry(await readText(file), file);
  const stories = pairsOf(root).find(([key]) => key.toLowerCase() === 'stories')?.[1];
  return stories ? storyJourneys(stories) : [ownJourney(root)];
}

/** Beside the journey, else from the working folder. */
async function findUpload(name: string, place: Place, { cwd, env }: Surroundings): Promise<string> {
  const path = fillVariables(name, { env, unique: '' });
  for (const folder of [dirname(place.file), cwd]) {
    if ((await kindOfPath(resolve(folder, path))) === 'file') return resolve(folder, path);
  }
  throw malformed(
    place,
    `There is no file ${name} to upload.`,
    `Put it in ${dirname(place.file)}, or mend the path.`,
  );
}

/** Refuses an unset variable or a missing upload, and makes the paths of uploads absolute. */
export async function checkStep(
  { actions, line }: JourneyStep,
  file: string,
  around: Surroundings,
): Promise<void> {
  for (const action of actions) {
    if (action.kind === 'unreadable') continue;
    for (const name of variablesIn(JSON.stringify(action)))
      readVariable(name, around.env, `${file}:${line}: This step`);
    if (action.kind !== 'upload') continue;
    action.files = await Promise.all(action.files.map((name) => findUpload(name, { file, line }, around)));
  }
}

/** Ids name files, and some file systems ignore case. The first journey with an id keeps it. */
function withUniqueIds(journeys: readonly Journey[]): Journey[] {
  const wanted = new Set(journeys.map(({ id }) => id.toLowerCase()));
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return journeys.map((journey) => {
    let { id } = journey;
    const isFree = () => !taken.has(id.toLowerCase()) && (id === journey.id || !wanted.has(id.toLowerCase()));
    let count = counts.get(id) ?? 2;
    while (!isFree()) id = `${journey.id}-${count++}`;
    counts.set(journey.id, count);
    taken.add(id.toLowerCase());
    return { ...journey, id };
  });
}

/** `paths` are files or folders. A file that is named twice is read once. */
export async function readJourneys(paths: readonly string[], around: Surroundings): Promise<Journey[]> {
  const files = new Set<string>();
  for (const path of paths) for (const file of await filesAt(resolve(around.cwd, path))) files.add(file);

  const journeys: Journey[] = [];
  for (const file of files) {
    for (const journey of await journeysIn(file)) journeys.push(await withStoredReadings(journey));
  }
  for (const { file, startUrl = '', before, steps } of journeys) {
    for (const name of variablesIn(startUrl)) readVariable(name, around.env, `${file}: The "url"`);
    for (const step of [...before, ...steps]) await checkStep(step, file, around);
  }
  return withUniqueIds(journeys);
}
