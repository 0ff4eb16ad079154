// The `<visual_criteria>` block of an epic.
import { uniqueBy } from '../../core/collections.js';
import { type Criterion, InvalidCriteria } from '../../core/criteria.js';
import { collapseSpace, quote } from '../../core/text.js';
import { assertionOf, wholeNumberOf } from './asserts.js';
import { type Attributes, blockIn, type Token, tokensOf } from './tags.js';

interface Written {
  attributes: Attributes;
  text: string;
  screens: string[];
  asserts: Attributes[];
}

const KNOWN_ATTRIBUTES = ['id', 'weight', 'threshold', 'screen', 'judge'];

/** A criterion ends where the next begins, so one that was left open does not swallow the rest. */
function writtenIn(tokens: readonly Token[]): Written[] {
  const all: Written[] = [];
  let current: Written | undefined;
  let screen: string | undefined;
  for (const token of tokens) {
    if (token.kind === 'text') {
      if (screen !== undefined) screen += token.text;
      else if (current) current.text += token.text;
    } else if (token.kind === 'close') {
      if (token.name === 'criterion') current = undefined;
      if (token.name !== 'screen') continue;
      current?.screens.push(screen ?? '');
      screen = undefined;
    } else if (token.name === 'criterion') {
      current = { attributes: token.attributes, text: '', screens: [], asserts: [] };
      all.push(current);
    } else if (token.name !== 'visual_criteria') {
      if (!current) throw new InvalidCriteria(`<${token.name}> stands outside any criterion`);
      current.text += ' ';
      if (token.name === 'screen') screen = '';
      else current.asserts.push(token.attributes);
    }
  }
  return all;
}

function criterionOf({ attributes, text, screens, asserts }: Written, index: number): Criterion {
  const id = collapseSpace(attributes.id ?? '');
  if (!id) throw new InvalidCriteria(`criterion ${index + 1} has no id`);
  const owner = `criterion ${quote(id)}`;
  const invalid = (fault: string) => new InvalidCriteria(`${owner} ${fault}`);

  if (attributes.weight === undefined) throw invalid('has no weight');
  const weight = wholeNumberOf(attributes.weight);
  if (!(weight >= 1)) throw invalid(`has weight ${quote(attributes.weight)}; give a whole number from 1`);
  const threshold = wholeNumberOf(attributes.threshold ?? attributes.weight);
  if (!(threshold <= weight)) {
    throw invalid(
      `has threshold ${quote(attributes.threshold ?? '')}; give a whole number from 0 to ${weight}`,
    );
  }
  if (!text.trim()) throw invalid('has no text');
  const judge = attributes.judge?.trim().toLowerCase();
  if (judge !== undefined && judge !== 'none')
    throw invalid(`has judge ${quote(judge)}; only "none" is known`);
  if (judge && asserts.length === 0) throw invalid('has judge="none" and no assert');

  const names = [attributes.screen ?? '', ...screens].map(collapseSpace).filter(Boolean);
  return {
    id,
    weight,
    threshold,
    text: collapseSpace(text),
    screens: uniqueBy(names, (name) => (name.startsWith('/') ? name : name.toLowerCase())),
    asserts: asserts.map((written) => assertionOf(written, owner)),
    needsJudge: !judge,
  };
}

/** From an epic's Markdown or the bare block. A missing or empty block has none. Throws `InvalidCriteria`. */
export function parseCriteria(text: string): { criteria: Criterion[]; warnings: string[] } {
  const written = writtenIn(tokensOf(blockIn(text) ?? ''));
  const criteria = written.map(criterionOf);
  const ids = new Set<string>();
  for (const { id } of criteria) {
    if (ids.has(id)) throw new InvalidCriteria(`the id ${quote(id)} is repeated`);
    ids.add(id);
  }
  const warnings = written.flatMap(({ attributes }) =>
    Object.keys(attributes)
      .filter((name) => !KNOWN_ATTRIBUTES.includes(name))
      .map(
        (name) =>
          `The attribute ${name} of criterion ${quote(attributes.id ?? '')} is unknown, and has no effect.`,
      ),
  );
  return { criteria, warnings };
}
