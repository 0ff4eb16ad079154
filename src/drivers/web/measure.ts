// The computed styles that a design review needs. A snapshot has too few, so they are read from the page.
import { areaOf } from '../../core/geometry.js';
import { childElementsOf, isInside, isText, type Page, type PageNode } from '../../facts/page.js';
import { isControl, isHeading, isLandmark, isTable, roleOf } from '../../facts/roles.js';
import { visibleElementsOf } from '../../facts/visibility.js';
import { handleOf, type LiveSnapshot } from './snapshot.js';
import { ifFrameAnswers } from './worlds.js';

const PROPERTIES =
  `width height min-width max-width min-height max-height box-sizing padding margin gap display
  position overflow flex flex-direction flex-wrap grid-template-columns justify-content justify-items justify-self
  align-content align-items align-self font-family font-size font-weight font-style line-height letter-spacing
  text-align text-transform text-decoration-line color background-color background-image opacity border-width
  border-style border-color border-radius box-shadow`.split(/\s+/);
const READ_STYLES = `function (names) {
  const style = getComputedStyle(this);
  return names.map((name) => [name, style.getPropertyValue(name)]);
}`;

const CONTAINER_TAGS = new Set([
  'body',
  'section',
  'article',
  'form',
  'fieldset',
  'ul',
  'ol',
  'img',
  'label',
  'p',
]);
/** A box without a role is major from this size on: about a small card. */
const MAJOR_AREA_PX = 8000;

/** A plain box counts when it lays its children out, bounds them, or can be seen itself. */
function shapesLayout(el: PageNode): boolean {
  const { style } = el;
  return (
    (/flex|grid/.test(style.display) && childElementsOf(el).length > 1) ||
    style['max-width'] !== 'none' ||
    style.padding !== '0px' ||
    style['background-color'] !== 'rgba(0, 0, 0, 0)' ||
    style['border-width'] !== '0px' ||
    style['box-shadow'] !== 'none'
  );
}

const isMajor = (el: PageNode): boolean =>
  [isLandmark, isHeading, isControl, isTable].some((test) => test(el)) ||
  roleOf(el) === 'dialog' ||
  CONTAINER_TAGS.has(el.tag) ||
  (areaOf(el.box) >= MAJOR_AREA_PX && (shapesLayout(el) || el.children.some(isWords)));

const isWords = (node: PageNode): boolean => isText(node) && Boolean(node.text?.trim());

/** The targets with all that they hold, then the major containers and the controls of the rest. */
export function elementsToReview(page: Page, targets: readonly PageNode[]): PageNode[] {
  // What a closed shadow root hides has no selector of its own.
  const visible = visibleElementsOf(page).filter((el) => !el.flags.includes('sealed'));
  const inTargets = visible.filter((el) => targets.some((target) => isInside(el, target)));
  return [...new Set([...inTargets, ...visible.filter(isMajor)])];
}

/** Undefined for an element that has left the page since the snapshot. */
export async function computedStyleOf(
  live: LiveSnapshot,
  el: PageNode,
): Promise<Record<string, string> | undefined> {
  const handle = handleOf(live, el.index);
  if (!handle) return undefined;
  const { backendNodeId, world } = handle;
  const read = async () => {
    const { object } = await world.cdp.send('DOM.resolveNode', {
      backendNodeId,
      executionContextId: world.contextId,
    });
    const { result } = await world.cdp.send('Runtime.callFunctionOn', {
      functionDeclaration: READ_STYLES,
      objectId: object.objectId,
      arguments: [{ value: PROPERTIES }],
      returnByValue: true,
    });
    return Object.fromEntries<string>(result.value);
  };
  const style = await ifFrameAnswers(read());
  return style?.display ? style : undefined;
}
