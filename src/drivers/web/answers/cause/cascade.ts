// Which declaration is in force. The browser orders the rules; importance and inheritance are left to us.
import { groupBy } from '../../../../core/collections.js';
import { ancestorsOf, type PageNode } from '../../../../facts/page.js';
import type { Block, ElementStyles, Match, MatchedStyles, Property } from './inspector.js';
import { isInherited, isNeutral, physicalNameOf } from './properties.js';

/** A rule, the `style` attribute, or attributes such as `width`. */
export type Source = Match | 'inline' | 'attribute';

export interface Winner {
  source: Source;
  property: Property;
  /** What it gives the longhand in question, in lower case. */
  value: string;
}

/** The longhands of each property name, in lower case. */
export type Longhands = ReadonlyMap<string, readonly string[]>;

/** One physical longhand of one element. */
interface Question {
  longhand: string;
  node: PageNode;
  longhands: Longhands;
}

export const withoutImportance = (value: string): string => value.replace(/\s*!\s*important\s*$/i, '').trim();

/** A block that has no source text, such as one from `insertRule`, lists only what the browser derived. */
export function declarationsOf({ cssProperties }: Block): Property[] {
  const written = cssProperties.filter(({ range }) => range);
  return (written.length > 0 ? written : cssProperties).filter(
    ({ parsedOk, disabled }) => parsedOk !== false && !disabled,
  );
}

/** The names of all standard properties that are declared for an element or its ancestors. */
export function propertyNamesIn(styles: MatchedStyles): string[] {
  return [styles, ...(styles.inherited ?? [])]
    .flatMap(({ inlineStyle, attributesStyle, matchedCSSRules = [] }) => [
      inlineStyle,
      attributesStyle,
      ...matchedCSSRules.map(({ rule }) => rule.style),
    ])
    .flatMap((block) => block?.cssProperties ?? [])
    .map(({ name }) => name.toLowerCase())
    .filter((name) => !name.startsWith('--'));
}

function settersOf(
  block: Block | undefined,
  source: Source,
  { longhand, node, longhands }: Question,
): Winner[] {
  const isAsked = (name: string) => name === 'all' || physicalNameOf(name, node.style) === longhand;
  return (block ? declarationsOf(block) : [])
    .filter(({ name }) => longhands.get(name.toLowerCase())?.some(isAsked))
    .map((property) => {
      // For a shorthand with a `var()` in it, the parts that the browser lists are wrong.
      const parts = /var\(/i.test(property.value) ? [] : property.longhandProperties;
      const value = parts?.find(({ name }) => isAsked(name))?.value || property.value;
      return { source, property, value: withoutImportance(value).toLowerCase() };
    });
}

/** Declarations with one origin, tree and layer. */
function tierOf({ source }: Winner): string {
  if (typeof source === 'string') return source;
  const { origin, originTreeScopeNodeId, layers = [] } = source.rule;
  return JSON.stringify([origin, originTreeScopeNodeId, layers.map(({ text, range }) => text || range)]);
}

const isAuthored = ({ source }: Winner): boolean =>
  typeof source === 'string' || source.rule.origin === 'regular';

function winnerOn(element: ElementStyles, question: Question): Winner | undefined {
  const fromRules = (element.matchedCSSRules ?? []).flatMap((match) =>
    settersOf(match.rule.style, match, question),
  );
  const inline = settersOf(element.inlineStyle, 'inline', question);
  const isImportant = ({ property }: Winner) => property.important === true;
  // Importance reverses the order of tiers, but not the order within one.
  const [strongestTier] = groupBy(fromRules.filter(isImportant), tierOf).values();
  return [
    ...fromRules.filter((setter) => !isAuthored(setter)),
    ...settersOf(element.attributesStyle, 'attribute', question),
    ...fromRules.filter(isAuthored),
    ...inline,
    ...(strongestTier ?? []),
    ...inline.filter(isImportant),
  ].at(-1);
}

/** Attributes whose effect is inherited. The browser does not list them for ancestors. */
const INHERITED_ATTRIBUTES: Record<string, string[]> = {
  color: ['color', 'text'],
  'font-family': ['face'],
  'text-wrap-mode': ['nowrap'],
};

function winnerOf(styles: MatchedStyles, question: Question): Winner | undefined {
  const { longhand, node } = question;
  const ancestors = ancestorsOf(node);
  const attributes = INHERITED_ATTRIBUTES[longhand] ?? [longhand];
  for (const [level, element] of [styles, ...(styles.inherited ?? [])].entries()) {
    const winner = winnerOn(element, question);
    if (!winner && attributes.some((name) => ancestors[level - 1]?.attrs[name] !== undefined))
      return undefined;
    const value = winner?.value ?? 'unset';
    const defers =
      value === 'inherit' ||
      (value === 'unset' && isInherited(longhand)) ||
      (value === 'currentcolor' && longhand === 'color');
    if (!defers) return winner;
  }
  return undefined;
}

/** The author's declaration in force for the first of `properties` that has one which could explain a fault. */
export function blame(
  styles: MatchedStyles,
  properties: readonly string[],
  node: PageNode,
  longhands: Longhands,
): Winner | undefined {
  for (const name of properties.flatMap((property) => longhands.get(property) ?? [])) {
    const longhand = physicalNameOf(name, node.style);
    const winner = winnerOf(styles, { longhand, node, longhands });
    if (winner && isAuthored(winner) && !isNeutral(longhand, winner.value)) return winner;
  }
  return undefined;
}
