import { groupBy } from '../../core/collections.js';
import { toHex } from '../../core/colour.js';
import { gapsBetween, unionOf } from '../../core/geometry.js';
import { captionOf, intentOf, isAside } from '../../facts/actions.js';
import { nearest } from '../../facts/dom.js';
import { overlayOf } from '../../facts/overlays.js';
import { closest, isInside, type PageNode } from '../../facts/page.js';
import { roleOf } from '../../facts/roles.js';
import { lookOf } from '../../facts/weight.js';
import { PAGING } from '../../facts/words/actions.js';
import { defineCheck, fail, INAPPLICABLE } from '../check.js';
import { choicesOf, fillSuspect, looksPrimary, nameOfButton } from './choices.js';

/** More like buttons than this are a menu or a keypad. */
const MAX_RIVALS = 5;
const MIN_LEADS_IN_ANY_COLOUR = 3;
/** The parts of a segmented control touch. */
const JOINED_PX = 1.5;
/** Further apart in a row, two buttons belong to different columns. */
const MAX_TWIN_GAP_PX = 48;

const setOfEqualsAround = nearest((el) =>
  /^(toolbar|radiogroup|tablist|menu|menubar|navigation|row)$/.test(roleOf(el) ?? ''),
);

const isToggle = ({ attrs }: PageNode): boolean => 'aria-pressed' in attrs || 'aria-haspopup' in attrs;

const hasKnownPurpose = (button: PageNode): boolean =>
  /primary|dismissive/.test(intentOf(button)) || isAside(button);

/** The gap to each next button: across for a row, and none for a stack. */
function gapsInRow(buttons: PageNode[]): number[] {
  return buttons.flatMap(({ box }, place) => {
    const next = buttons[place + 1]?.box;
    const gaps = box && next && gapsBetween(box, next);
    return gaps && gaps.y < 0 ? [gaps.x] : [];
  });
}

/** "Continue with Google" and "Continue with Apple" are one action with a choice of means. */
function areVariants(captions: string[]): boolean {
  const leads = captions.map((caption) => caption.replace(/\s*\S+$/, ''));
  return leads.every((lead) => lead !== '' && lead === leads[0]);
}

function compete(buttons: PageNode[]): boolean {
  if (buttons.length < 2 || buttons.length > MAX_RIVALS) return false;
  const captions = buttons.map(captionOf);
  const gaps = gapsInRow(buttons);
  const isSegmented = gaps.length > 0 && gaps.every((gap) => gap < JOINED_PX);
  if (isSegmented) return false;
  const hasLead = buttons.some((button) => intentOf(button) === 'primary');
  // With no word that tells a lead, a side matter as loud as the rest shows that they are no set of equals.
  if (!hasLead) return buttons.length > 2 && buttons.some(isAside) && !buttons.every(isAside);
  if (new Set(captions).size === 1) return gaps.length > 0 && gaps.every((gap) => gap <= MAX_TWIN_GAP_PX);
  if (areVariants(captions) || captions.every(PAGING.leads)) return false;
  return buttons.length > 2 || buttons.every(hasKnownPurpose);
}

const fillOfButton = (button: PageNode): string => toHex(lookOf(button).fill);

/** Buttons of one fill. Colours do not rank three that each claim to be the way forward, so those are one set. */
function rivalsAmong(loud: PageNode[]): Iterable<[PageNode, ...PageNode[]]> {
  const leads = loud.filter((button) => intentOf(button) === 'primary');
  return groupBy(loud, (button) => leads.length >= MIN_LEADS_IN_ANY_COLOUR || fillOfButton(button)).values();
}

export const competingPrimaries = defineCheck({
  id: 'competing-primaries',
  title: 'Several buttons compete to be the main action',
  category: 'hierarchy',
  severity: 'medium',
  why: 'When every button is the loudest, people must read them all to find the way forward.',
  fix: 'Keep the filled style for one button of the group, and make the others outlined or plain.',
  needs: ['page'],

  *run({ page }) {
    const choices = choicesOf(page).filter((group) => group.length > 1);
    if (choices.length === 0) yield INAPPLICABLE;

    for (const group of choices) {
      const loud = group.filter(
        (button) =>
          looksPrimary(button) &&
          intentOf(button) !== 'destructive' &&
          !isToggle(button) &&
          !setOfEqualsAround(button),
      );
      for (const rivals of rivalsAmong(loud)) {
        const [first] = rivals;
        const fill = fillOfButton(first);
        const look = rivals.every((button) => fillOfButton(button) === fill)
          ? `the same ${fill} fill`
          : 'a bright fill';
        // The law asks that refusing cookies be as easy as accepting them.
        if (!compete(rivals) || overlayOf(first)?.kind === 'consent') continue;
        const holder = closest(first, (el) => rivals.every((button) => isInside(button, el)));
        yield fail(holder ?? first, {
          summary: `${rivals.length} neighbouring buttons have ${look}: ${rivals.map(nameOfButton).join(', ')}.`,
          measured: { buttons: rivals.length, fill },
          magnitude: rivals.length,
          box: unionOf(rivals.flatMap(({ box }) => box ?? [])),
          suspects: [fillSuspect(first)],
        });
      }
    }
  },
});
