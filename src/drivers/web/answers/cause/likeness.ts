// The browser takes milliseconds to match an element's rules, and a page may have hundreds of findings on
// elements that are copies of each other. Those share one answer.
import { ancestorsOf, type PageNode } from '../../../../facts/page.js';

/**
 * Equal for two nodes that have the same markup and the same values of `properties`, as have their ancestors.
 * Where the snapshot does not hold those values, a node is like no other.
 */
export function likenessOf(node: PageNode, properties: readonly string[]): string {
  const valuesOf = ({ style }: PageNode) => properties.map((name) => (style as Record<string, string>)[name]);
  if (!node.box || valuesOf(node).includes(undefined)) return `${node.index}`;
  // Each frame, and each shadow root, has sheets of its own.
  const scopeOf = (at: PageNode) => (at.root === at || at.flags.includes('shadow-host') ? at.index : 0);
  return JSON.stringify(
    [node, ...ancestorsOf(node)].map((at) => [at.tag, at.attrs, valuesOf(at), scopeOf(at)]),
  );
}
