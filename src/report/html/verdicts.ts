// The verdict in a reader's words.
import type { RunView } from './data.js';

export type Tone = 'good' | 'fair' | 'bad';

const HEADLINES = {
  PROCEED: ['Good to go', 'good'],
  PROCEED_WITH_FOLLOWUPS: ['Proceed, with follow-ups', 'fair'],
  FIX_REQUIRED: ['Fix required', 'bad'],
  BLOCKED: ['Nothing could be seen', 'bad'],
  PASS: ['The criteria are met', 'good'],
  REJECT: ['The criteria are not met', 'bad'],
  'N/A': ['The criteria were not graded', 'fair'],
} as const;

/** A verification answers to its criteria alone. A pass on some of the pages is no pass on all. */
export function headlineOf({ grading, verdict, lacksPages }: RunView): { text: string; tone: Tone } {
  const [text, tone] = HEADLINES[grading?.decision ?? verdict];
  const isPartial = !grading && tone !== 'bad' && lacksPages;
  return isPartial ? { text: 'Some pages were not seen', tone: 'fair' } : { text, tone };
}
