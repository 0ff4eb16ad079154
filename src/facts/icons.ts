// Which picture an element shows: all that a nameless button has to go by.
import { memoise } from '../core/collections.js';
import { digestOf } from '../core/fingerprint.js';
import { firstInside } from './dom.js';
import { ICON_FONT_PREFIXES, isWordLike, lastingFileOf, lastingKey } from './lasting.js';
import { classesOf, descendantsOf, type Page, type PageNode } from './page.js';
import { inputTypeOf } from './roles.js';

/** A larger drawing is a chart or an illustration, whose shapes follow the data and the viewport. */
const MAX_ICON_NODES = 40;
const DIGEST_DIGITS = 6;
const NAME_ATTRIBUTES = ['data-icon', 'data-lucide', 'data-feather', 'icon'];
const GEOMETRY_ATTRIBUTES = [
  'd',
  'points',
  'cx',
  'cy',
  'r',
  'x',
  'y',
  'x1',
  'y1',
  'x2',
  'y2',
  'width',
  'height',
];
const ICON_MODIFIER =
  /^(\d*x[sl]|\d+(x|px)|sm|md|lg|fw|li|solid|regular|light|thin|duotone|brands|sharp|spin|pulse|inverse|border|stack.*|(flip|rotate|pull|w)-.*|only|button|btn|wrap(per)?|container|small|large|left|right)$/;

function iconClassOf(el: PageNode): string | undefined {
  for (const name of classesOf(el)) {
    const [, prefix = '', icon = ''] = /^([a-z]+)-([a-z\d-]+)$/.exec(name) ?? [];
    const isIcon = ICON_FONT_PREFIXES.has(prefix) || (prefix === 'icon' && isWordLike(name));
    if (isIcon && !ICON_MODIFIER.test(icon)) return icon;
  }
  return undefined;
}

function drawingOf(svg: PageNode): string | undefined {
  if (svg.last - svg.index > MAX_ICON_NODES) return undefined;
  const parts = descendantsOf(svg);
  if (parts.some((part) => part.tag === 'text')) return undefined;
  const use = parts.find((part) => part.tag === 'use');
  const symbol = (use?.attrs.href ?? use?.attrs['xlink:href'])?.split('#')[1];
  if (symbol) return lastingKey(symbol);
  const geometry = parts.flatMap(({ attrs }) => GEOMETRY_ATTRIBUTES.flatMap((name) => attrs[name] ?? []));
  // Only the commands and numbers count, not how a minifier spaced them.
  const tokens = geometry.join(' ').match(/[a-z]|-?\d*\.?\d+/gi);
  const plain = tokens?.map((token) => (/\d/.test(token) ? Number(token) : token));
  return plain && digestOf(plain.join(' '), DIGEST_DIGITS);
}

const ownIconOf = memoise((el: PageNode): string | undefined => {
  const named = NAME_ATTRIBUTES.map((name) => el.attrs[name]).find(Boolean);
  const given = named ?? (el.tag.endsWith('-icon') ? el.attrs.name : undefined);
  return given ?? iconClassOf(el) ?? (el.tag === 'svg' ? drawingOf(el) : undefined);
});

const ownFileOf = (el: PageNode): string | undefined => {
  const inline = el.attrs.src?.startsWith('data:') ? el.attrs.src : undefined;
  return lastingFileOf(el) ?? (inline && digestOf(inline, DIGEST_DIGITS));
};

const iconsOf = memoise((page: Page) => page.elements.filter(ownIconOf));
const imagesOf = memoise((page: Page) =>
  page.elements.filter((el) => el.tag === 'img' || inputTypeOf(el) === 'image'),
);

/** The name or digest of the icon that an element is, or of the first that it holds. */
export function iconOf(el: PageNode): string | undefined {
  const icon = firstInside(iconsOf(el.page), el);
  return icon?.root === el.root ? ownIconOf(icon) : undefined;
}

/** The name or digest of the file that an element shows, or of the first image that it holds. */
export function fileOf(el: PageNode): string | undefined {
  const image = firstInside(imagesOf(el.page), el);
  return ownFileOf(el) ?? (image?.root === el.root ? ownFileOf(image) : undefined);
}
