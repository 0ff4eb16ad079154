import type { Raster } from '../core/requests.js';

/** Of 255. Allows for a picture that was once a JPEG. */
const NOISE_LEVELS = 6;

export const isOneColour = ({ data }: Raster): boolean =>
  data.every((level, at) => Math.abs(level - (data[at % 4] ?? 0)) <= NOISE_LEVELS);
