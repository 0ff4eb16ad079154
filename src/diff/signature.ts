// Numbers that stand for all that a part holds, so that two subtrees compare in one step.
import { memoise } from '../core/collections.js';
import type { Style } from '../core/styles.js';
import { isText, type Page, type PageNode } from '../facts/page.js';
import { allPartsOf, isCounter, isPicture, isWidget, partsOf } from './parts.js';

export interface Signature {
  /** Of the words, pictures and fields in their order. Wrappers leave it as it is. 0 for none. */
  content: number;
  /** Of the tags and their nesting. */
  shape: number;
  /** Of the colours and background pictures, which tell apart what has no words. */
  look: number;
}

const BASE = 0x01000193;

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, BASE) + text.charCodeAt(at)) | 0;
  return mix(hash, 0);
}

function mix(one: number, other: number): number {
  const sum = Math.imul(one ^ (one >>> 15), 0x85ebca6b) + other;
  return Math.imul(sum ^ (sum >>> 13), 0xc2b2ae35);
}

const fileNameIn = (url = ''): string => (url.startsWith('data:') ? url : url.replace(/[?#].*|.*\//gs, ''));

const lookOf = memoise((style: Style): number =>
  hashOf(style.color + style['background-color'] + fileNameIn(style['background-image'])),
);

/** What a node says by itself, whatever its classes and ids. */
export function tokenOf(node: PageNode): string {
  const { tag, attrs } = node;
  if (isWidget(node)) return [tag, attrs.type, attrs.name, attrs.placeholder, attrs.value].join();
  if (isPicture(node)) {
    const outline = node.children.map((child) => child.attrs.d ?? child.attrs.href ?? '').join('');
    return [tag, attrs.alt, attrs['aria-label'], fileNameIn(attrs.src), outline].join();
  }
  return isCounter(node) ? '' : (node.source ?? node.text ?? '').trim();
}

const signaturesOf = memoise((page: Page): Signature[] => {
  const signatures = new Array<Signature>(page.nodes.length);
  // A polynomial hash of a row of tokens is the same however the row is grouped.
  const weights = new Int32Array(page.nodes.length);
  for (const node of allPartsOf(page).toReversed()) {
    let [content, weight] = [0, 1];
    let [shape, look] = [hashOf(node.tag), lookOf(node.style)];
    const append = (hash: number, by: number) => {
      content = (Math.imul(content, by) + hash) | 0;
      weight = Math.imul(weight, by);
    };
    for (const item of [node, ...(isPicture(node) || isWidget(node) ? [] : node.children)]) {
      const inner = signatures[item.index];
      if (inner) {
        append(inner.content, weights[item.index] ?? 1);
        [shape, look] = [mix(shape, inner.shape), mix(look, inner.look)];
      } else if (item === node || isText(item)) {
        const token = tokenOf(item);
        if (token) append(hashOf(token), BASE);
      }
    }
    signatures[node.index] = { content, shape, look };
    weights[node.index] = weight;
  }
  return signatures;
});

export const signatureOf = (node: PageNode): Signature =>
  signaturesOf(node.page)[node.index] ?? { content: 0, shape: 0, look: 0 };

/** The part that a plain wrapper holds, if it holds nothing else. */
export function onlyPartOf(node: PageNode): PageNode | undefined {
  const parts = partsOf(node);
  return parts.length === 1 && !node.children.some((child) => isText(child) && child.text?.trim())
    ? parts[0]
    : undefined;
}
