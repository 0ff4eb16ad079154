// The fields of a page's forms, with their labels, groups and descriptions.
import { memoise } from '../core/collections.js';
import { allInside, countBefore, elementById, nearest } from './dom.js';
import { labelsTiedTo } from './labels.js';
import { textOf } from './names.js';
import { isInside, type Page, type PageNode } from './page.js';
import { isChoice, isField, roleOf } from './roles.js';
import { isVisible } from './visibility.js';

const silencerOf = nearest(({ attrs }) => attrs['aria-hidden'] === 'true' || 'inert' in attrs);

/** Rendered, and not kept from screen readers. It may be off screen, as text meant for them alone is. */
export const isExposed = (node: PageNode): boolean =>
  node.box !== undefined && node.style.visibility === 'visible' && !silencerOf(node);

/** Both seen and spoken. */
export const isPerceived = (node: PageNode): boolean => isExposed(node) && isVisible(node);

export const formAround = nearest((el) => el.tag === 'form' || roleOf(el) === 'form');
export const groupAround = nearest(
  (el) => /^(group|radiogroup)$/.test(roleOf(el) ?? '') && el.tag !== 'details',
);

/** The `label` elements of a field that say something. */
export const labelsOf = (field: PageNode): PageNode[] => labelsTiedTo(field).filter(textOf);

export const referencesOf = (el: PageNode, ...attributes: string[]): PageNode[] =>
  attributes.flatMap((name) => el.attrs[name]?.split(/\s+/) ?? []).flatMap((id) => elementById(el, id) ?? []);

/** By anything but a placeholder. */
export const isLabelled = (field: PageNode): boolean =>
  Boolean(field.attrs['aria-label']?.trim() || field.attrs.title?.trim()) ||
  referencesOf(field, 'aria-labelledby').length > 0 ||
  labelsTiedTo(field).length > 0;

/** In page order. A checkbox or radio button is often invisible behind a label that is drawn as one. */
export const fieldsOf = memoise((page: Page): PageNode[] =>
  page.elements.filter(
    (el) => isExposed(el) && isField(el) && (isVisible(el) || (isChoice(el) && labelsOf(el).some(isVisible))),
  ),
);

export const fieldsIn = (holder: PageNode): PageNode[] => allInside(fieldsOf(holder.page), holder);

/** The nearest field before or after a node in the source, if both lie within `levels` of one ancestor. */
export function fieldBeside(node: PageNode, side: 'before' | 'after', levels: number): PageNode | undefined {
  const fields = fieldsOf(node.page);
  const field =
    fields[side === 'before' ? countBefore(fields, node.index) - 1 : countBefore(fields, node.last + 1)];
  let holder = node;
  for (let level = 0; level < levels && holder.parent; level++) holder = holder.parent;
  return field && isInside(field, holder) ? field : undefined;
}
