import { uniqueBy } from '../../core/collections.js';
import { areaOf, type Box, bottomOf, contains, inflate, shareInside } from '../../core/geometry.js';
import { collapseSpace, quote } from '../../core/text.js';
import { bordersOf, fillOf, textColourOf } from '../../facts/colours.js';
import { nameOf, textOf } from '../../facts/names.js';
import { areNested, closest, isInside, type PageNode } from '../../facts/page.js';
import { fillsItsBox, isCovered, paintsOver } from '../../facts/paint.js';
import { inputTypeOf, isChoice, isControl, isField } from '../../facts/roles.js';
import { meetingOf, moveTogether, nodesIn } from '../../facts/spatial.js';
import { fontSizeOf, sidesOf } from '../../facts/style.js';
import { visibleElementsOf } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';
import {
  areOnSeparatePlanes,
  branchOf,
  isInDialogWithout,
  isShutOff,
  lifterOf,
  overflowSuspectOf,
  shiftSuspectsOf,
  showsPicture,
} from './layering.js';
import { blockAround, type Lettering, letteringIn, letteringOf } from './lettering.js';

/** Of the smaller text. Less than this is letters that touch, and both can still be read. */
const LEAST_ACROSS_EM = 0.4;
const LEAST_DOWN_EM = 0.12;
/** Text must reach this far into a control, beyond its border. */
const CONTROL_EDGE_PX = 2;
/** A fill of this alpha sets the upper text apart from the lower. */
const VEIL_ALPHA = 0.3;
/** Lettering this many times larger than the text placed on it is a backdrop. */
const GIANT_RATIO = 3;
const LONGEST_BADGE = 3;
/** Few fonts are narrower on average, so a value reaches at least this far. */
const NARROW_LETTER_EM = 0.4;
const LETTER_HEIGHT_EM = 0.6;

/** A line of text, or a control. */
type Party = Pick<Lettering, 'node' | 'text' | 'box'>;

interface Collision {
  one: Lettering;
  other: Party;
  box: Box;
}

/** Tight lines may be a design. One that has fallen out of its box is not, so there it is enough to touch. */
function hasSpilled({ node, box }: Party): boolean {
  const holder = blockAround(node)?.box;
  return holder !== undefined && box.y >= bottomOf(holder);
}

function collisionOf(one: Lettering, other: Party, fontSizePx: number): Collision[] {
  const box = meetingOf(one.node, other.node, one.box, other.box);
  if (!box || box.w < fontSizePx * LEAST_ACROSS_EM) return [];
  if (box.h < fontSizePx * LEAST_DOWN_EM && !hasSpilled(one)) return [];
  const [top, under] = paintsOver(one.node, other.node) ? [one.node, other.node] : [other.node, one.node];
  if (!moveTogether(top, under) || isShutOff(top) || isShutOff(under) || isCovered(top, box)) return [];
  if (isInDialogWithout(under, top)) return [];
  const isVeil = (node: PageNode) =>
    (fillOf(node).a >= VEIL_ALPHA || showsPicture(node)) &&
    !isInside(node, under) &&
    paintsOver(node, under) &&
    areaOf(meetingOf(node, under, node.box, box)) >= areaOf(box) / 2;
  return nodesIn(top.page, box).some(isVeil) ? [] : [{ one, other, box }];
}

const isBadge = ({ node, text }: Party, other: Party): boolean =>
  text.trim().length <= LONGEST_BADGE && lifterOf(node, other.node) !== undefined;

function isEffect(a: Lettering, b: Lettering): boolean {
  const isPlaced = (lifterOf(a.node, b.node) ?? lifterOf(b.node, a.node)) !== undefined;
  const isGiant = Math.max(a.fontSizePx / b.fontSizePx, b.fontSizePx / a.fontSizePx) >= GIANT_RATIO;
  const isCopy = collapseSpace(a.text) === collapseSpace(b.text) && shareInside(a.box, b.box) > 0.5;
  return isCopy || (isGiant && isPlaced) || isBadge(a, b) || isBadge(b, a);
}

/** Lines of one paragraph that touch are a matter of its line height. */
const shareParagraph = (a: PageNode, b: PageNode): boolean => blockAround(a) === blockAround(b);

function collisionsWithText(line: Lettering): Collision[] {
  return letteringIn(line.node.page, line.box)
    .filter(({ node }) => node.index > line.node.index && !shareParagraph(node, line.node))
    .filter((other) => !isEffect(line, other))
    .flatMap((other) => collisionOf(line, other, Math.min(line.fontSizePx, other.fontSizePx)));
}

/** Where the value of a one-line field begins. The snapshot has no boxes for it. */
function valueIn(field: PageNode, box: Box): Party | undefined {
  const { value, style } = field;
  const isPlain = /^(text|email|search|tel|url|number)$/.test(inputTypeOf(field) ?? '');
  if (!value || !isPlain || style['text-align'] !== 'start' || textColourOf(field).a === 0) return undefined;
  const { top, right, bottom, left } = sidesOf(style.padding);
  const w = Math.min(value.length * fontSizeOf(field) * NARROW_LETTER_EM, box.w - left - right);
  const h = fontSizeOf(field) * LETTER_HEIGHT_EM;
  const x = style.direction === 'rtl' ? box.x + box.w - right - w : box.x + left;
  return { node: field, text: value, box: { x, y: box.y + (box.h + top - bottom - h) / 2, w, h } };
}

/** A floating label, a unit, a badge or a caption that was put on the control. */
function isPutOn(control: PageNode, box: Box, { node, box: letters }: Lettering): boolean {
  if (isField(control) && closest(node, ({ tag }) => tag === 'label' || tag === 'legend')) return true;
  if (branchOf(node, control).some((at) => fillOf(at).a > 0 && lifterOf(at, control))) return true;
  if (lifterOf(node, control)) return isField(control) || contains(box, letters);
  return contains(box, letters) && (isField(control) || textOf(control) === '' || !!lifterOf(control, node));
}

function collisionsWithControl(control: PageNode): Collision[] {
  const { box } = control;
  const hasOutline = fillOf(control).a > 0 || Object.keys(bordersOf(control)).length === 4;
  if (!box || !hasOutline || isChoice(control) || !fillsItsBox(control)) return [];
  const face = { node: control, text: nameOf(control), box: inflate(box, -CONTROL_EDGE_PX) };
  const value = valueIn(control, box);
  return letteringIn(control.page, face.box).flatMap((line) => {
    if (areNested(line.node, control) || isBadge(line, face)) return [];
    if (isPutOn(control, box, line))
      return value && !line.text.includes(value.text) ? collisionOf(line, value, line.fontSizePx) : [];
    // The padding of an inline link spreads over the lines around it by design.
    if (shareParagraph(line.node, control) || areOnSeparatePlanes(control, line.node)) return [];
    return collisionOf(line, face, line.fontSizePx);
  });
}

/** The party that left its place comes first. */
function blame({ one, other, box }: Collision) {
  const claims = [
    { culprit: other, victim: one },
    { culprit: one, victim: other },
  ].map(({ culprit, victim }) => {
    const overflow = overflowSuspectOf(culprit.node, culprit.box, victim.node);
    const shifts = shiftSuspectsOf(culprit.node, victim.node);
    const isLifted = lifterOf(culprit.node, victim.node) !== undefined;
    const suspects = isLifted || !overflow ? shifts : [overflow, ...shifts];
    return { culprit, victim, box, suspects, guilt: overflow ? 3 : isLifted ? 2 : Math.sign(shifts.length) };
  });
  return claims.reduce((worst, claim) => (claim.guilt > worst.guilt ? claim : worst));
}

export const textOverlap = defineCheck({
  id: 'text-overlap',
  title: 'Text is printed over other text or a control',
  category: 'layout',
  severity: 'high',
  why: 'Where letters run through each other, neither text can be read.',
  fix: 'Let the text wrap and its box grow, or give the positioned element room of its own.',
  needs: ['page'],

  *run({ page }) {
    const collisions = [
      ...letteringOf(page).flatMap(collisionsWithText),
      ...visibleElementsOf(page).filter(isControl).flatMap(collisionsWithControl),
    ]
      .sort((a, b) => areaOf(b.box) - areaOf(a.box))
      .map(blame);
    const causes = uniqueBy(
      collisions,
      ({ culprit, suspects }) => suspects[0]?.node ?? blockAround(culprit.node),
    );
    for (const { culprit, victim, box, suspects } of causes) {
      const overlapPx = Math.round(box.w);
      yield fail(culprit.node, {
        summary: `${quote(culprit.text, 40)} runs into ${victim.text ? quote(victim.text, 40) : 'a control'} for ${overlapPx} px.`,
        measured: { overlapPx },
        magnitude: areaOf(box),
        box: inflate(box, box.h),
        suspects,
      });
    }
  },
});
