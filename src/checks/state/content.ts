// What counts as something to see, for the checks that look for its absence.
import { memoise } from '../../core/collections.js';
import { hasBackgroundPicture } from '../../facts/colours.js';
import { allInside } from '../../facts/dom.js';
import { isFrame, type Page, type PageNode } from '../../facts/page.js';
import { runsIn } from '../../facts/passages.js';
import { isControl, wordSet } from '../../facts/roles.js';
import { isVisible } from '../../facts/visibility.js';

const MEDIA_TAGS = wordSet('audio canvas img meter progress svg video');

const objectsOf = memoise((page: Page) =>
  page.nodes.filter(
    (node) =>
      (MEDIA_TAGS.has(node.tag) || isFrame(node) || isControl(node) || hasBackgroundPicture(node)) &&
      isVisible(node),
  ),
);

/** The visible pictures, frames and controls that an element is or holds. */
export const objectsIn = (el: PageNode): PageNode[] => allInside(objectsOf(el.page), el);

export const hasContent = (el: PageNode): boolean => runsIn(el).length > 0 || objectsIn(el).length > 0;
