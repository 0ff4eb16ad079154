// The ways out of a loop that a person would try.
import type { FocusLoop } from '../../../../core/probes/keyboard.js';
import { textOf } from '../../../../facts/names.js';
import { type Page, type PageNode, pageOf } from '../../../../facts/page.js';
import { isField, roleOf } from '../../../../facts/roles.js';
import { type Focus, press, readFocus } from './focus.js';
import type { Walker } from './lap.js';

const MOST_NAMED = 3;
const SPARE_PRESSES = 3;
const CLAUSE_LENGTH = 80;
const LEAVE = '(?:exit|leave|escape|get out|move (?:on|out|(?:the )?focus)|go (?:on )?to the next|release)';
/** A key is a way out only where leaving is all that it is for: not in "Ctrl+D to delete the file and exit". */
const PURPOSE_AFTER = new RegExp(
  `^["'”]?(?:[- ]keys?)?,?(?: (?:and )?then \\w+)? (?:to |will )?${LEAVE}s?\\b`,
  'i',
);
const PURPOSE_BEFORE = new RegExp(
  `\\b${LEAVE}(?: (?!and\\b|or\\b)\\w+){0,5}[,:]? (?:(?:press|use|hit|with)(?: the)? )?$`,
  'i',
);
/** Arrows or letters change what these hold or have chosen. */
const HOLDS_VALUE =
  /^(grid|gridcell|listbox|option|radio|scrollbar|separator|slider|spinbutton|tab|treeitem)$/;
const SHORTCUT =
  /\b((?:(?:ctrl|control|alt|option|shift|cmd|command|meta)\s*[+-]\s*)+)(f\d{1,2}|tab|esc(?:ape)?|[a-z\d])\b|\b(f\d{1,2})\b|\bpress(?: the)? ["'“]?([b-z])\b/gi;
const KEY_NAMES: Record<string, string> = {
  ctrl: 'Control',
  option: 'Alt',
  cmd: 'Meta',
  command: 'Meta',
  esc: 'Escape',
};

function keyName(written: string): string {
  const name = written.trim().toLowerCase();
  return KEY_NAMES[name] ?? (name.length > 1 ? name.replace(/^./, (first) => first.toUpperCase()) : name);
}

/** The keys that the page's words, or its labels for screen readers, name as a way out. */
function namedExitsOf(page: Page): string[] {
  const texts = page.elements.flatMap((el) => [
    el.root === el ? textOf(el) : '',
    el.attrs['aria-label'] ?? '',
    el.attrs['aria-description'] ?? '',
    el.attrs.title ?? '',
  ]);
  const keys = texts.flatMap((text) =>
    [...text.matchAll(SHORTCUT)]
      .filter(
        ({ 0: written, index }) =>
          PURPOSE_AFTER.test(text.slice(index + written.length, index + written.length + CLAUSE_LENGTH)) ||
          PURPOSE_BEFORE.test(text.slice(Math.max(0, index - CLAUSE_LENGTH), index)),
      )
      .map(([, modifiers = '', key, functionKey, letter]) =>
        [...modifiers.split(/[+-]/), key ?? functionKey ?? letter ?? '']
          .map(keyName)
          .filter(Boolean)
          .join('+'),
      ),
  );
  return [...new Set(keys)].slice(0, MOST_NAMED);
}

/** An element that came during the walk may be anything. */
const holdsValue = (el: PageNode | undefined): boolean =>
  !el || isField(el) || 'contenteditable' in el.attrs || HOLDS_VALUE.test(roleOf(el) ?? '');

const types = (key: string): boolean => /^(Shift\+)?.$/.test(key);

/** Tries the other direction, Escape, the arrows and what the page names, until the focus is out of the loop. Undefined when time runs out. */
export async function findExit(
  { tab, live, deadline }: Walker,
  members: readonly Focus[],
  key: FocusLoop['key'],
  { stops, patienceMs }: { stops: number; patienceMs: number },
): Promise<Pick<FocusLoop, 'exit' | 'failedExits'> | undefined> {
  const loop = new Set(members.map((focus) => focus.key));
  const after = async (pressed: string) => {
    await press(tab, pressed);
    return (await readFocus(live, patienceMs)).key;
  };
  const getsOut = async (pressed: string, presses: number, isOut: (at: string) => boolean) => {
    const seen = new Set<string>();
    for (let count = 0; count < presses && Date.now() < deadline; count++) {
      const at = await after(pressed);
      if (isOut(at)) return true;
      if (seen.has(at)) break;
      seen.add(at);
    }
    return false;
  };
  const isOutside = (at: string) => !loop.has(at);
  const back = key === 'Tab' ? 'Shift+Tab' : 'Tab';
  const hasValue = members.some(({ node }) => holdsValue(node));
  const named = namedExitsOf(pageOf(live.snapshot)).filter((exit) => !hasValue || !types(exit));
  for (const exit of ['Escape', ...named, ...(hasValue ? [] : ['ArrowDown', 'ArrowRight'])]) {
    const at = await after(exit).catch(() => undefined);
    if (at === undefined) continue;
    if (isOutside(at) || (await getsOut(key, loop.size + 1, isOutside))) return { exit, failedExits: [] };
  }
  // Going back counts only if it leaves the page, and not for another trap.
  const leaves = await getsOut(back, stops + SPARE_PRESSES, (at) => at === '');
  if (!leaves && Date.now() >= deadline) return undefined;
  return { exit: leaves ? back : undefined, failedExits: named };
}
