import { UserError } from './errors.js';

const MB = 2 ** 20;

/** Pages above the last two are audited up to the limit. Inputs above the others are refused. */
export const LIMITS = {
  inputBytes: 64 * MB,
  nestingLevels: 200,
  /** Keys, values, signs, spaces and line ends. The parser needs some hundred bytes for each. */
  yamlTokens: 3_000_000,
  /** Anchors and aliases together. The parser looks each alias up among all of them. */
  yamlAliases: 10_000,
  /** How much longer a document would be with its aliases written out. */
  yamlAliasBytes: 4 * MB,
  imageBytes: 512 * MB,
  imagePixels: 100_000_000,
  pageNodes: 200_000,
  pageHeightPx: 100_000,
} as const;

/** A limit in bytes, as messages give it. */
export const sizeText = (bytes: number): string => (bytes < MB ? `${bytes / 1024} KB` : `${bytes / MB} MB`);

export const TOO_DEEP = `nested deeper than the limit of ${LIMITS.nestingLevels} levels`;

export const tooDeep = (source: string): UserError =>
  new UserError('input-too-deep', {
    message: `${source} is ${TOO_DEEP}.`,
    next: 'Flatten the data, or leave the file out.',
  });

export const tooLarge = (source: string, limit: string): UserError =>
  new UserError('input-too-large', {
    message: `${source} is over the limit of ${limit}.`,
    next: 'Split the file, or remove what is not needed.',
  });
