import { parseColour } from '../../core/colour.js';
import { type Assertion, InvalidCriteria } from '../../core/criteria.js';
import { quote } from '../../core/text.js';
import type { Attributes } from './tags.js';

const ATTRIBUTES: Record<Assertion['kind'], string[]> = {
  contrast: ['selector', 'min'],
  'in-view': ['selector', 'min'],
  'color-only': ['selector', 'color'],
  'no-finding': ['check'],
};
const MAX_CONTRAST_RATIO = 21;

const isKind = (word: string): word is Assertion['kind'] => Object.hasOwn(ATTRIBUTES, word);
const american = (word: string): string => word.trim().toLowerCase().replace('colour', 'color');

/** Not a number unless the text is digits alone. */
export const wholeNumberOf = (text = ''): number =>
  /^\s*\d{1,9}\s*$/.test(text) ? Number(text) : Number.NaN;

/** `4.5` or `4.5:1`. */
const ratioOf = (text: string): number => Number(/^(\d+(?:\.\d+)?)(?:\s*:\s*1)?$/.exec(text)?.[1]);

/** An assert is exact, so nothing in it is passed over. `owner` names its criterion. */
export function assertionOf({ kind: typedKind = '', ...rest }: Attributes, owner: string): Assertion {
  const kind = american(typedKind);
  if (!isKind(kind)) {
    const kinds = Object.keys(ATTRIBUTES).join(', ');
    throw new InvalidCriteria(`${owner} has an assert of the unknown kind ${quote(typedKind)}; use ${kinds}`);
  }
  const invalid = (fault: string) => new InvalidCriteria(`the ${kind} assert of ${owner} ${fault}`);
  const values = Object.fromEntries(
    Object.entries(rest).map(([name, text]) => [american(name), text.trim()]),
  );
  const wanted = ATTRIBUTES[kind];
  const unknown = Object.keys(values).find((name) => !wanted.includes(name));
  if (unknown) throw invalid(`has the unknown attribute ${unknown}; it takes ${wanted.join(' and ')}`);
  const missing = wanted.find((name) => !values[name]);
  if (missing) throw invalid(`has no ${missing}`);

  const { selector = '', min = '', color = '', check = '' } = values;
  switch (kind) {
    case 'contrast':
      if (ratioOf(min) >= 1 && ratioOf(min) <= MAX_CONTRAST_RATIO)
        return { kind, selector, min: ratioOf(min) };
      throw invalid(`has min ${quote(min)}; give a ratio from 1 to ${MAX_CONTRAST_RATIO}, such as 4.5`);
    case 'in-view':
      if (wholeNumberOf(min) >= 1) return { kind, selector, min: wholeNumberOf(min) };
      throw invalid(`has min ${quote(min)}; give a whole number from 1`);
    case 'color-only':
      if (parseColour(color)?.a === 1) return { kind, selector, color };
      throw invalid(`has color ${quote(color)}; give an opaque CSS colour, such as #1a7f37`);
    case 'no-finding':
      return { kind, check };
  }
}
