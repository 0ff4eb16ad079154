// The CSS that turns the content of a page in one orientation of the screen.
import { rulesIn, sheetsOf } from './sheets.js';

/** What axe reads of a `CSSMediaRule`. */
interface MediaRule {
  type: number;
  cssText: string;
  cssRules: CSSStyleRule[];
}

/** Of the window. Anything smaller that turns is an arrow or a label, and locks nobody out. */
const LEAST_SHARE = 0.25;

const rulesOf = (sheet: CSSStyleSheet | null): CSSRuleList | [] =>
  (sheet && !sheet.disabled && rulesIn(sheet)) || [];

function holdsContent(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return (
    element.matches('html, body, main') ||
    (width * height >= LEAST_SHARE * innerWidth * innerHeight && Boolean(element.textContent?.trim()))
  );
}

const turnsContent = (rule: CSSRule): rule is CSSStyleRule =>
  rule instanceof CSSStyleRule &&
  Boolean(rule.style.transform || rule.style.rotate) &&
  [...document.querySelectorAll(rule.selectorText)].some(holdsContent);

/** Wherever they stand: in imports, in layers, or in a sheet whose link has the media query. */
export function orientationRules(): MediaRule[] {
  const found: MediaRule[] = [];
  const visit = (rules: CSSRuleList | [], media = '') => {
    if (media.includes('orientation'))
      found.push({ type: CSSRule.MEDIA_RULE, cssText: media, cssRules: [...rules].filter(turnsContent) });
    for (const rule of rules) {
      if (rule instanceof CSSStyleRule) continue;
      if (rule instanceof CSSImportRule) visit(rulesOf(rule.styleSheet), media + rule.media.mediaText);
      else if (rule instanceof CSSMediaRule) visit(rule.cssRules, media + rule.conditionText);
      else if (rule instanceof CSSGroupingRule) visit(rule.cssRules, media);
    }
  };
  for (const sheet of sheetsOf(document)) visit(rulesOf(sheet), sheet.media.mediaText);
  return found;
}
