import { isQuoted } from './quotes.js';
import { type Rule, rule, unreadable } from './rule.js';
import { readAddress } from './values.js';

const GO =
  '(?:go|navigate|browse|head|return)(?: directly| straight| back)? to|goto|navigate|open(?: up)?|visit|load|launch|start (?:at|on|from)';

export const NAVIGATION: readonly Rule[] = [
  rule(
    "(?:go|navigate) back(?: a page| one page| to the previous page| in the browser)?|back|return to the previous page|(?:click|press|use|hit) (?:the )?browser(?:['’]s)? back(?: button)?",
    () => ({
      kind: 'back',
    }),
  ),
  rule('(?:reload|refresh)(?: (?:the )?(?:current )?(?:page|browser|tab|app))?', () => ({ kind: 'reload' })),
  rule(
    `(?:${GO}) (?:the )?(?:(?:[\\w-]+ ){0,3}(?:page|url|address|site|app)(?: at)?:? )?\\(?(?<address>\\S+?)\\)?(?: page| directly| again| in (?:the|a) browser)?`,
    ({ address = '' }, unmask) => {
      const url = readAddress(unmask(address));
      return url ? { kind: 'goto', url } : undefined;
    },
  ),
  rule(
    `(?:${GO}) (?:the )?(?:home ?page|start page|landing page|front page|app|application|site|website|base url)|go home`,
    () => ({ kind: 'goto', url: '/' }),
  ),
];

/** A name in capitals or quotes is taken for a link's words. "The sign-in page" is looked for when the step is played. */
export const NAVIGATION_BY_NAME: Rule = rule(
  `(?<verb>${GO}) (?:the )?(?<name>.+?)(?<page> page| screen)?`,
  ({ verb = '', name = '', page }, unmask) => {
    const isLabel = isQuoted(name) || /^(?:\p{Lu}[\p{L}-]*(?: |$)){1,3}$/u.test(name);
    if (page && !isLabel && /^[\p{L}\p{N}-]+(?: [\p{L}\p{N}-]+){0,2}$/u.test(name))
      return { kind: 'open', name };
    // What is launched is the app itself.
    return isLabel && unmask(name).trim() && !/^(?:launch|load|start)/i.test(verb)
      ? { kind: 'click', target: unmask(name), ...(page && { role: 'link' }) }
      : unreadable(
          'Give the address, as in: Go to /sign-in. Or name the control that leads there: Click "Sign in".',
        );
  },
);

/** Whether the sentence only opens a page that it calls by a name. */
export const opensNamedPage = (sentence: string): boolean =>
  new RegExp(`^(?:[-*\\d.) ]{0,6})(?:${GO}) (?:(?! and | then )[^,;])+ (?:page|screen|form)\\.?$`, 'i').test(
    sentence,
  );
