// How good a score is, in every report. The bands are those of the format's closing line.
import type { Tone } from './html/verdicts.js';

const GOOD_ABOVE = 80;
const BAD_BELOW = 60;

export const toneOfScore = (score: number): Tone =>
  score > GOOD_ABOVE ? 'good' : score < BAD_BELOW ? 'bad' : 'fair';
