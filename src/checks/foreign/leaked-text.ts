import { quote } from '../../core/text.js';
import type { AriaNode } from '../../facts/aria.js';
import { ariaAncestorsOf, ariaRegionOf, ariaTextOf, isAriaField } from '../../facts/aria-names.js';
import { REFERENCE_HEADING } from '../../facts/words/programming.js';
import { fail, INAPPLICABLE } from '../check.js';
import { leakedValue } from '../state/leaked-value.js';
import { leakIn, MAY_LEAK } from '../state/leaks.js';
import type { ForeignCheck } from './recording.js';

/** A page that shows code this often is about programming. */
const MIN_CODE_NODES = 4;
const CAPTION = /^(button|heading|tab|menuitem|columnheader|navigation)$/;
const INLINE = /^(text|link|code|strong|emphasis|mark|time|superscript|subscript|insertion|deletion)$/;

/** The text that is read together with a node's own. */
function passageOf(node: AriaNode): string {
  const { parent } = node;
  if (!parent || !INLINE.test(node.role)) return node.name;
  const isRunningText = INLINE.test(parent.role) || parent.role === 'paragraph';
  if (INLINE.test(parent.role) && parent.children.length === 1) return passageOf(parent) || node.name;
  return isRunningText ? parent.children.map(ariaTextOf).join(' ') : node.name;
}

/** Under "Default" or "Type", `null` is the very thing that the table has to say. */
function isInReferenceColumn(chain: readonly AriaNode[]): boolean {
  const cell = chain.find(({ role }) => /^(grid)?cell$/.test(role));
  const table = chain.find(({ role }) => /^(table|grid)$/.test(role));
  const first = table?.children.find(({ role }) => /^row(group)?$/.test(role));
  const headerRow = first?.role === 'rowgroup' ? first.children[0] : first;
  const header = cell?.parent && headerRow?.children[cell.parent.children.indexOf(cell)];
  return header !== undefined && REFERENCE_HEADING.is(ariaTextOf(header));
}

export const leakedText: ForeignCheck = {
  ...leakedValue,

  *judge({ tree }) {
    if (!tree) return yield INAPPLICABLE;
    const isAboutCode = tree.nodes.filter(({ role }) => role === 'code').length >= MIN_CODE_NODES;
    for (const node of tree.nodes) {
      // A row's or a card's name only repeats its parts, which are judged one by one.
      const isRepeated = node.children.length > 0 && !isAriaField(node);
      if (isRepeated || !MAY_LEAK.test(node.name)) continue;
      const chain = [node, ...ariaAncestorsOf(node)];
      const passage = passageOf(node);
      const leak = leakIn(
        node.name,
        passage,
        chain.some(({ role }) => CAPTION.test(role)),
      );
      // People type templates and dotted names into fields.
      if (!leak || (leak.kind !== 'value' && node.parent && isAriaField(node.parent))) continue;
      const isCode = chain.some(({ role }) => role === 'code');
      if (leak.isCertain ? isCode && isAboutCode : isCode || isAboutCode || isInReferenceColumn(chain))
        continue;

      const region = ariaRegionOf(node);
      const within = passage === leak.token ? '' : ` in ${quote(passage)}`;
      yield fail(
        { locator: [region, `text ${quote(leak.token)}`].filter(Boolean).join(' > ') },
        {
          summary: `The page shows ${quote(leak.token)}${within}${region ? `, in ${region}` : ''}.`,
          measured: { leaked: leak.token, kind: leak.kind },
          rule: leak.kind === 'value' ? {} : { severity: 'medium' },
        },
      );
    }
  },
};
