import { type Box, bottomOf, overhang, unionOf } from '../../core/geometry.js';
import { plural } from '../../core/text.js';
import { isFixed, panesOf } from '../../facts/clipping.js';
import { elementById } from '../../facts/dom.js';
import { hasEdge } from '../../facts/edges.js';
import {
  ancestorsOf,
  closest,
  descendantsOf,
  isInside,
  isPageRoot,
  type Page,
  type PageNode,
} from '../../facts/page.js';
import { isControl, roleOf } from '../../facts/roles.js';
import { isDrawn, isVisible, visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';

const WIDEST_SMALL_SCREEN_PX = 820;
const LEAST_LINKS = 3;
/** How far from the top of the page the site's own navigation starts. */
const TOP_ZONE_PX = 200;
const SPILL_PX = 12;

type Link = PageNode & { box: Box };

const linksIn = (holder: PageNode): PageNode[] =>
  descendantsOf(holder).filter((node) => roleOf(node) === 'link');

function topNavigationOf(page: Page): PageNode[] {
  const isBar = (node: PageNode) => ['navigation', 'banner'].includes(roleOf(node) ?? '');
  const bars = page.elements.filter(
    (node) => isBar(node) && !node.root.parent && !closest(node.parent, isBar),
  );
  return bars.filter((bar) => bar.box && bar.box.y < TOP_ZONE_PX && linksIn(bar).length >= LEAST_LINKS);
}

/** A menu that was opened lies over the page, or outside its bar, on purpose. */
const isOpened = (bar: PageNode): boolean =>
  descendantsOf(bar).some((node) => node.attrs['aria-expanded'] === 'true' && isVisible(node));

function spillOf(bar: PageNode, links: readonly Link[]): string | undefined {
  // Links that are positioned out of the flow are a panel of their own, if they have a surface.
  const hasPanel = (link: Link) =>
    ancestorsOf(link).some(
      (at) =>
        at !== bar && isInside(at, bar) && /absolute|fixed/.test(at.style.position) && hasEdge(at, 'bottom'),
    );
  const { box } = bar;
  const below = links.filter(
    (link) =>
      box &&
      box.h > SPILL_PX &&
      bottomOf(link.box) - bottomOf(box) > Math.max(SPILL_PX, link.box.h / 2) &&
      isVisible(link) &&
      !panesOf(link).some(({ by }) => isInside(by, bar)) &&
      !hasPanel(link),
  );
  return below.length >= 2 && (hasEdge(bar, 'bottom') || below.every(({ style }) => style.float === 'none'))
    ? `${plural(below.length, 'link')} stack out of the bar and over the page`
    : undefined;
}

function overrunOf(page: Page, links: readonly Link[]): string | undefined {
  const window = { ...page.viewport, x: 0 };
  const isOut = ({ box }: Link) =>
    Math.max(overhang(box, window).right, overhang(box, window).left) > box.w / 2;
  const inRow = (link: Link) =>
    links.some(
      (other) =>
        other.parent?.parent === link.parent?.parent &&
        !isOut(other) &&
        Math.abs(other.box.y - link.box.y) < 4,
    );
  const out = links.filter(
    (link) => isOut(link) && inRow(link) && !panesOf(link).some(({ x }) => x === 'scroll'),
  );
  return out.length > 0
    ? `${plural(out.length, 'link')} of its row ${out.length > 1 ? 'lie' : 'lies'} beyond the edge of the screen`
    : undefined;
}

function doubleOf(bar: PageNode, links: readonly Link[]): string | undefined {
  const isDoubled = descendantsOf(bar).some((toggle) => {
    const menu =
      toggle.attrs['aria-expanded'] === 'false' &&
      isVisible(toggle) &&
      elementById(toggle, toggle.attrs['aria-controls'] ?? '');
    return (
      menu &&
      !isInside(toggle, menu) &&
      links.filter((link) => isInside(link, menu) && isVisible(link)).length >= LEAST_LINKS
    );
  });
  return isDoubled ? 'its links show although the menu button says that they are folded' : undefined;
}

function hogOf(bar: PageNode, links: readonly Link[]): string | undefined {
  const { viewport } = bar.page;
  const share = (bar.box?.h ?? 0) / viewport.h;
  const isBar = share > 0.5 && share < 0.95 && (bar.box?.w ?? 0) > viewport.w * 0.9;
  const stays = isFixed(bar) || bar.style.position === 'sticky';
  return isBar && stays && links.filter(isVisible).length >= LEAST_LINKS
    ? `it stays on top of ${Math.round(share * 100)}% of the screen`
    : undefined;
}

/** Folded away with nothing to unfold it. */
function lossOf(bar: PageNode, links: readonly Link[]): string | undefined {
  const { page } = bar;
  const folded = linksIn(bar).length - links.filter(isVisible).length;
  const mayOpen = (node: PageNode) =>
    (isControl(node) || node.flags.includes('clickable') || node.tag === 'label') &&
    !isPageRoot(node) &&
    (isFixed(node) || isInside(node, bar) || (node.box?.y ?? 0) < TOP_ZONE_PX);
  // The one link that is left is the logo.
  const openers = visibleElementsOf(page).filter(mayOpen);
  const isLogo = (node: PageNode) => node === links.find(isVisible) && !/^#./.test(node.attrs.href ?? '');
  return folded >= LEAST_LINKS && isVisible(bar) && openers.every(isLogo)
    ? `${plural(folded, 'link')} are hidden and no button shows them`
    : undefined;
}

export const navNotCollapsed = defineCheck({
  id: 'nav-not-collapsed',
  title: 'Navigation does not fold properly on a small screen',
  category: 'viewport',
  severity: 'high',
  why: 'The links get in the way of the page, or cannot be reached, where there is no room for the whole bar.',
  fix: 'Fold the links behind a menu button below the width at which they fit.',
  needs: ['page'],
  supersedes: [
    'text-overlap',
    'covered-control',
    'covered-content',
    'clipped-content',
    'clipped-text',
    'fixed-bar-covers',
    'sideways-scroll',
  ],

  *run({ page }) {
    const bars = page.viewport.w <= WIDEST_SMALL_SCREEN_PX ? topNavigationOf(page) : [];
    if (bars.length === 0) yield INAPPLICABLE;
    for (const bar of bars.filter((candidate) => !isOpened(candidate))) {
      const links = linksIn(bar).filter((link): link is Link => isDrawn(link) && (link.box?.h ?? 0) > 4);
      const fault =
        spillOf(bar, links) ??
        overrunOf(page, links) ??
        doubleOf(bar, links) ??
        hogOf(bar, links) ??
        lossOf(bar, links);
      if (!fault) continue;
      yield fail(bar, {
        summary: `At ${page.viewport.w} px, ${fault}.`,
        measured: { links: linksIn(bar).length },
        box: unionOf([bar, ...links.filter(isVisible)].flatMap(({ box }) => box ?? [])),
        suspects: [{ node: bar, properties: ['height', 'max-height'] }],
      });
    }
  },
});
