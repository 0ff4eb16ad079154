// What a walk does about a step that runs on a reading of its sentence.
import { basename } from 'node:path';
import { messageOf } from '../../core/errors.js';
import type { JourneyStep } from '../../core/journey.js';
import type { StepFailure } from '../../core/walk.js';
import { addNote, type Tab } from '../../drivers/web/tab.js';
import { readingsFileOf, storeReading } from '../../formats/journey/readings.js';

export const textWithReading = ({ text, unread }: JourneyStep): string =>
  unread?.reading ? `${text} (read as: ${unread.reading.steps.join('; ')})` : text;

/** Until a reading has worked once, its failure may be the model's doing, and is not held against the app. */
export function blameReading(failure: StepFailure, { unread }: JourneyStep, file: string): StepFailure {
  if (!unread?.reading?.untried) return failure;
  return {
    ...failure,
    kind: 'unreadable',
    reason: `A model’s reading of this step did not work. ${failure.reason}`,
    next: `Reword the step, or give its steps in ${basename(readingsFileOf(file))}.`,
  };
}

/** Call when the step has worked. A folder that cannot be written costs the next walk a question, no more. */
export async function keepReading(tab: Tab, file: string, { unread }: JourneyStep): Promise<void> {
  if (!unread?.reading?.untried) return;
  const { untried: _, ...reading } = unread.reading;
  unread.reading = reading;
  await storeReading(file, unread.sentence, reading).catch((error: unknown) =>
    addNote(tab, `The reading of a step was not stored. ${messageOf(error)}`),
  );
}
