// What an element says, and what it is called.
import { memoise } from '../core/collections.js';
import { collapseSpace, quote, truncate } from '../core/text.js';
import { elementById, firstInside } from './dom.js';
import { isLabelable, labelsTiedTo } from './labels.js';
import { lastingFileOf, lastingIdOf, semanticClassesOf } from './lasting.js';
import { childElementsOf, elementOf, isElement, isText, type Page, type PageNode } from './page.js';
import { inputTypeOf, isCell, isControl, isField, roleOf, wordSet } from './roles.js';

const LABEL_LENGTH = 40;
const NAMED_BY_CONTENT = wordSet('checkbox heading radio switch tooltip');
const CAPTION_TAGS = new Map(
  Object.entries({ fieldset: 'legend', figure: 'figcaption', svg: 'title', table: 'caption' }),
);
const DEFAULT_BUTTON_TEXT = new Map(Object.entries({ button: '', reset: 'Reset', submit: 'Submit' }));
/** Tags whose text is not part of the text around them. */
export const OPAQUE_TAGS = wordSet(
  'datalist desc head iframe noscript script select style template textarea',
);
const INLINE_TAGS = wordSet('a abbr b code em font i label mark s slot small span strong sub sup time u');
const ICON_GLYPHS = /\p{Private_Use}/gu;

const boxedNodesOf = memoise((page: Page) => page.nodes.filter((node) => node.box));
const isRendered = (node: PageNode): boolean => firstInside(boxedNodesOf(node.page), node) !== undefined;

const breaksText = (el: PageNode): boolean =>
  el.box ? el.tag === 'br' || !/^(inline|contents|ruby)$/.test(el.style.display) : !INLINE_TAGS.has(el.tag);

/** Joins the text under `top`. `standIn` may replace an element's content. */
function read(top: PageNode, standIn?: (el: PageNode) => string | undefined): string {
  // What is hidden as a whole is read as it would be when shown.
  const isShown = isRendered(top) && top.style.visibility === 'visible';
  const openBlocks: PageNode[] = [];
  let text = '';
  for (let index = top.index; index <= top.last; index++) {
    const node = top.page.nodes[index];
    if (!node) break;
    for (; (openBlocks.at(-1)?.last ?? index) < index; openBlocks.pop()) text += ' ';

    if (isElement(node)) {
      if (node === top) continue;
      const isSkipped = OPAQUE_TAGS.has(node.tag) || (isShown && !isRendered(node) && node.tag !== 'title');
      const replacement = isSkipped ? '' : standIn?.(node);
      if (replacement !== undefined) {
        text += replacement || node.box ? ` ${replacement} ` : '';
        index = node.last;
      } else if (breaksText(node)) {
        text += ' ';
        openBlocks.push(node);
      }
    } else if (isText(node) || node === top || (standIn && node.tag !== '::marker')) {
      const own = node.text ?? '';
      // The space at which a line wraps has no box.
      if (!isShown || !own.trim() || (node.box && node.style.visibility === 'visible')) text += own;
    }
  }
  return collapseSpace(text);
}

/** The rendered text of a node and all that it holds, on one line. */
export const textOf = memoise((node: PageNode): string => read(node));

/** The name that an element has within its parent's text, where that is not its own text. */
export function standInFor(el: PageNode): string | undefined {
  const label = el.attrs['aria-label']?.trim();
  if (label || el.tag === 'img') return label || (el.attrs.alt ?? el.attrs.title ?? '');
  const title = el.tag === 'svg' ? childElementsOf(el).find((child) => child.tag === 'title') : undefined;
  return title?.children.map((child) => child.text).join('');
}

const spokenTextOf = (node: PageNode): string =>
  read(node, (el) => (el.attrs['aria-hidden'] === 'true' ? '' : standInFor(el))).replace(ICON_GLYPHS, '');

const isNamedByContent = (el: PageNode): boolean =>
  (isControl(el) && !isField(el)) || isCell(el) || NAMED_BY_CONTENT.has(roleOf(el) ?? '');

/** The steps of the accessible name computation, with `contentOf` to read an element's text. */
export function computeName(el: PageNode, contentOf: (el: PageNode) => string): string {
  const { attrs, tag } = el;
  const readAll = (sources: (PageNode | undefined)[] = []) =>
    sources.map((source) => source && (standInFor(source) || contentOf(source))).join(' ');
  const buttonText = DEFAULT_BUTTON_TEXT.get(inputTypeOf(el) ?? '');
  const captionTag = CAPTION_TAGS.get(tag);
  const steps = [
    () => readAll(attrs['aria-labelledby']?.split(/\s+/).map((id) => elementById(el, id))),
    () => attrs['aria-label'],
    () => isLabelable(el) && readAll(labelsTiedTo(el)),
    () => (tag === 'img' || tag === 'area' || inputTypeOf(el) === 'image') && attrs.alt,
    () => buttonText !== undefined && (attrs.value ?? buttonText),
    () => (tag === 'option' || tag === 'optgroup') && attrs.label,
    () => captionTag && readAll([childElementsOf(el).find((child) => child.tag === captionTag)]),
    () => isNamedByContent(el) && contentOf(el),
    () => attrs.title,
    () => attrs.placeholder ?? attrs['aria-placeholder'],
  ];
  for (const step of steps) {
    const name = collapseSpace(step() || '');
    if (name) return name;
  }
  return '';
}

/** The accessible name, or nothing. */
export const nameOf = memoise((el: PageNode): string => computeName(el, spokenTextOf));

/** For people: `button "Save"`, `img "logo.png"`, `div.card`. It follows the rendering, so it is no identity. */
export const labelOf = memoise((node: PageNode): string => {
  const el = elementOf(node);
  const kind = roleOf(el) ?? el.tag;
  const isProse = el.children.some((child) => isText(child) && child.text?.trim()) || kind === 'paragraph';
  const words = nameOf(el) || (isProse && !isField(el) && textOf(el)) || lastingFileOf(el);
  if (words) return `${kind} ${quote(words, LABEL_LENGTH)}`;

  const id = lastingIdOf(el);
  const [className] = semanticClassesOf(el);
  if (id || className) return truncate(id ? `${kind}#${id}` : `${kind}.${className}`, 2 * LABEL_LENGTH);
  const hint = isField(el) ? el.attrs.name : el.parent && el.tag !== 'body' && textOf(el);
  return hint ? `${kind} ${quote(hint, LABEL_LENGTH)}` : kind;
});
