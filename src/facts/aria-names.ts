// What the nodes of an ARIA snapshot are, say and are called.
import { quote } from '../core/text.js';
import { lastingFileName } from '../core/url.js';
import { type AriaNode, type AriaTree, ariaDescendantsOf } from './aria.js';

/** Their content is their name. A field's content is its value. */
const NAMED_BY_CONTENT = /^(button|link|tab|menuitem(checkbox|radio)?|checkbox|radio|switch|treeitem)$/;
const FIELD = /^(textbox|searchbox|combobox|listbox|spinbutton|slider)$/;
const REGION =
  /^(banner|navigation|main|contentinfo|complementary|search|form|region|(alert)?dialog|iframe)$/;
/** They differ between two looks at the same page. */
const FLEETING_STATES = new Set(['ref', 'active', 'cursor', 'box']);

export const isAriaField = ({ role }: AriaNode): boolean => FIELD.test(role);
export const isAriaControl = (node: AriaNode): boolean =>
  isAriaField(node) || NAMED_BY_CONTENT.test(node.role);

export function ariaAncestorsOf(node: AriaNode): AriaNode[] {
  return node.parent ? [node.parent, ...ariaAncestorsOf(node.parent)] : [];
}

/** All that is read out for a node. */
export function ariaTextOf(node: AriaNode): string {
  if ('aria-hidden' in node.states) return '';
  return node.name || node.children.map(ariaTextOf).filter(Boolean).join(' ');
}

export const ariaNameOf = (node: AriaNode): string => (isAriaField(node) ? node.name : ariaTextOf(node));

export function describeAria(node: AriaNode): string {
  if (node.name) return `${node.role} ${quote(node.name, 40)}`;
  // Snapshots with refs make addresses relative, so only the last segment is the same in all forms.
  const { url } = node.props;
  return url ? `${node.role} to ${quote(lastingFileName(url) || url)}` : node.role;
}

/** The innermost landmark or dialog around a node. */
export function ariaRegionOf(node: AriaNode): string | undefined {
  const region = ariaAncestorsOf(node).find(({ role }) => REGION.test(role));
  return region && describeAria(region);
}

/** A lasting name, such as `navigation "Main" > link to "cart"`. Nodes that nothing tells apart share it. */
export function ariaLocatorOf(node: AriaNode): string {
  return [ariaRegionOf(node), describeAria(node)].filter(Boolean).join(' > ');
}

/** Where a node without a name is, by the words before it. */
export function ariaPlaceOf(node: AriaNode, { nodes }: AriaTree): string {
  const before = nodes.slice(0, nodes.indexOf(node)).findLast(({ name }) => name);
  const region = ariaRegionOf(node);
  return `${before ? `after ${quote(before.name, 40)}` : 'at the top'}${region ? ` in ${region}` : ''}`;
}

/** Equal for two snapshots of a page in which nothing but the focus moved. */
export function ariaContentOf({ root }: AriaTree): string {
  return JSON.stringify(
    ariaDescendantsOf(root).map(({ role, name, states, props, children }) => [
      role,
      name,
      Object.entries(states).filter(([state]) => !FLEETING_STATES.has(state)),
      props,
      children.length,
    ]),
  );
}
