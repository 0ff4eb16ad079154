import { createHash } from 'node:crypto';

export const MAX_LOCATOR_LENGTH = 256;

/** A locator as it is stored and hashed: on one line, and cut to 256 code points. */
export function normaliseLocator(locator: string): { locator: string; wasCut: boolean } {
  const points = Array.from(locator.replace(/[\n\r\0]/g, ' '));
  return {
    locator: points.slice(0, MAX_LOCATOR_LENGTH).join(''),
    wasCut: points.length > MAX_LOCATOR_LENGTH,
  };
}

/** The first `digits` hex digits of the content's SHA-256. */
export const digestOf = (content: string | Uint8Array, digits = 16): string =>
  createHash('sha256').update(content).digest('hex').slice(0, digits);

export function fingerprintOf(scope: string, checkId: string, locator: string): string {
  return digestOf(`${scope}\n${checkId}\n${normaliseLocator(locator).locator}`);
}
