import type { NetworkEvent } from '../../core/events.js';
import { quote } from '../../core/text.js';
import { elementById } from '../../facts/dom.js';
import { closest, type PageNode } from '../../facts/page.js';
import { inputTypeOf } from '../../facts/roles.js';
import { isDrawn, isVisible } from '../../facts/visibility.js';
import { defineCheck, fail, INAPPLICABLE, type Result, undecided } from '../check.js';
import { notLoaded, troubleOf, UNREADABLE_PICTURE, withheld } from '../requests.js';

const WITHHELD = withheld('An image');

const hrefOf = ({ attrs }: PageNode): string | undefined => attrs.href ?? attrs['xlink:href'];

/** The address of the picture of an element that is not an `img`, as written. */
function sourceOf(el: PageNode): string | undefined {
  if (el.tag === 'video') return el.attrs.poster;
  if (el.tag === 'image' || el.tag === 'use') return hrefOf(el);
  return inputTypeOf(el) === 'image' ? el.attrs.src : undefined;
}

/** A snapshot does not hold each frame's base address, so a relative source is known by its end. */
function requestFor(source: string, network: readonly NetworkEvent[]): NetworkEvent | undefined {
  const tail = source.replace(/#.*/s, '').replace(/^(\.{0,2}\/)+/, '');
  const like = network.filter(({ url }) => url === tail || url.endsWith(`/${tail}`));
  return like.find(({ outcome, status = 0 }) => outcome === 'done' && status < 400) ?? like[0];
}

function failure(el: PageNode, url: string, request: NetworkEvent | undefined): Result {
  if (request?.outcome === 'withheld') return undecided(el, WITHHELD);
  const reason = (request && troubleOf(request)) ?? UNREADABLE_PICTURE;
  return fail(el, notLoaded(url, reason, request?.status));
}

function* otherPictures(elements: readonly PageNode[], network: readonly NetworkEvent[]): Generator<Result> {
  // All icons of a sprite go missing with its one file.
  const seen = new Set<string>();
  for (const el of elements) {
    const source = sourceOf(el);
    // A `use` that draws nothing has no size, but the icon around it has.
    const shown = el.tag === 'use' ? closest(el, ({ tag }) => tag === 'svg') : el;
    if (!source || !shown || !isDrawn(el) || !isVisible(shown) || seen.has(source)) continue;
    seen.add(source);
    if (source.startsWith('#')) {
      // A script that was withheld may be the one that brings the sprite.
      if (el.box?.w || el.box?.h || elementById(el, source.slice(1))) continue;
      yield network.some(({ outcome, type }) => outcome === 'withheld' && /script|fetch|xhr/.test(type))
        ? undecided(shown, WITHHELD)
        : fail(shown, { summary: `The drawing uses ${quote(source)}, which is not in the page.` });
      continue;
    }
    const request = requestFor(source, network);
    if (!request || seen.has(`request ${request.url}`)) continue;
    seen.add(`request ${request.url}`);
    if (request.outcome === 'withheld' || troubleOf(request)) yield failure(shown, request.url, request);
  }
}

export const brokenImage = defineCheck({
  id: 'broken-image',
  title: 'An image failed to load',
  category: 'imagery',
  severity: 'medium',
  why: 'People see a placeholder or a gap where the picture should be.',
  fix: 'Correct the image’s address or restore the file, and show a fallback when it is missing.',
  needs: ['page', 'network'],
  supersedes: ['missing-thumbnail'],

  *run({ page, network }) {
    const images = page.elements.filter((el) => el.image && isVisible(el));
    const others = page.elements.filter(sourceOf);
    if (images.length + others.length === 0) yield INAPPLICABLE;
    const requests = new Map(network.map((request) => [request.url, request]));

    for (const el of images) {
      const { state, url = '' } = el.image ?? {};
      if (state === 'pending') yield undecided(el, 'An image was still loading.');
      if (state === 'broken') yield failure(el, url, requests.get(url));
      // An image that waits for a script keeps its address in another attribute, and has no `src` at all.
      const isWaiting = Object.keys(el.attrs).some((name) => /.src/.test(name));
      if (state === 'empty' && el.attrs.src === '' && el.attrs.alt && !isWaiting) {
        yield fail(el, { summary: `The image ${quote(el.attrs.alt)} has an empty address.` });
      }
    }
    yield* otherPictures(others, network);
  },
});
