// One cause, one finding: joins the changes of one element, then the elements that one edit changed.
import { groupBy, uniqueBy } from '../core/collections.js';
import type { Measured } from '../core/finding.js';
import { compareSeverity, type Severity } from '../core/severity.js';
import { plural } from '../core/text.js';
import { labelOf } from '../facts/names.js';
import { elementOf, isPageRoot, type PageNode } from '../facts/page.js';
import { CHANGE_KINDS, type Change, type ChangeKind } from './change.js';

export interface Explanation {
  kind: ChangeKind;
  node: PageNode;
  was?: PageNode;
  summary: string;
  severity: Severity;
  /** The lasting name of an edit that changed several elements. */
  token?: string;
  properties: string[];
  measured: Measured;
}

const MAX_PHRASES = 4;
/** Of one edit on one page. The summary counts them all. */
const MAX_ELEMENTS = 24;

const listed = (items: string[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');

function summaryOf(changes: [Change, ...Change[]], others: number): string {
  const phrases = [...new Set(changes.map(({ phrase }) => phrase))];
  const rest = phrases.splice(MAX_PHRASES).length;
  if (rest > 0) phrases.push(`has ${plural(rest, 'more change')}`);
  const element = elementOf(changes[0].node);
  const label = isPageRoot(element) ? 'page' : labelOf(element);
  const followers = changes.find((change) => change.followers)?.followers;
  return [
    `The ${label} ${listed(phrases)}.`,
    others > 0 && `${plural(others, 'other element')} changed in the same way.`,
    followers &&
      `${plural(followers.count, 'element')} ${followers.areBelow ? 'below' : 'around'} it moved with it.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function fold(changes: Change[]): Explanation[] {
  const told = changes
    .filter(({ isNoise }) => !isNoise)
    .sort(
      (a, b) => a.node.index - b.node.index || CHANGE_KINDS.indexOf(a.kind) - CHANGE_KINDS.indexOf(b.kind),
    );
  const elements = [...groupBy(told, ({ node }) => elementOf(node)).values()];
  const spread = groupBy(
    elements.flatMap((own) => uniqueBy(own, ({ token }) => token)),
    ({ token }) => token,
  );
  const countOf = ({ token }: Change) => (token ? (spread.get(token)?.length ?? 0) : 0);
  // An element that has a change of another kind, too, keeps its own finding.
  const tokenOf = (own: [Change, ...Change[]]) => {
    const widest = own.reduce((best, change) => (countOf(change) > countOf(best) ? change : best));
    const isAlike = own.every(({ kind, token }) => kind === widest.kind || token === widest.token);
    return countOf(widest) > 1 && isAlike ? widest.token : undefined;
  };

  return [...groupBy(elements, (own) => tokenOf(own) ?? own)].flatMap(([key, group]) => {
    const token = typeof key === 'string' && group.length > 1 ? key : undefined;
    const leadOf = (own: [Change, ...Change[]]) =>
      own.reduce((best, change) =>
        CHANGE_KINDS.indexOf(change.kind) < CHANGE_KINDS.indexOf(best.kind) ? change : best,
      );
    return group.slice(0, MAX_ELEMENTS).map((own): Explanation => {
      const lead = leadOf(own);
      const followers = own.find((change) => change.followers)?.followers;
      return {
        kind: token ? leadOf(group[0]).kind : lead.kind,
        node: lead.node,
        was: lead.was,
        summary: summaryOf(own, group.length - 1),
        severity: own.map(({ severity }) => severity).sort(compareSeverity)[0] ?? 'medium',
        token,
        properties: [...new Set(own.flatMap(({ properties }) => properties ?? []))],
        measured: Object.assign(
          {},
          ...own.toReversed().map(({ measured }) => measured),
          token && { elements: group.length },
          followers && { movedWithIt: followers.count },
        ),
      };
    });
  });
}
