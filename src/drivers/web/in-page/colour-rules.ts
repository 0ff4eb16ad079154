// Contrast findings come in floods, and nearly all owe their colour to a few rules. Telling which elements
// share their rules is far cheaper here than asking the browser for the cascade of each.
import { rulesIn, sheetsOf } from './sheets.js';

interface Setter {
  /** The same for this rule on any page that loads its sheet. */
  id: string;
  selectorText: string;
  value: string;
}

/** Values that leave the colour to the parent, or may. */
const DEFERS = /inherit|unset|revert|currentcolor|var\(/i;
/** The browser's own sheet gives these no colour. */
const PLAIN_TAGS = /^(div|span|p|ul|ol|li|h[1-6]|nav|main|section|header|footer|table|tbody|tr|td|th)$/;
const COLOUR_ATTRIBUTES = ['color', 'text', 'type', 'disabled'];

function isInForce(rule: CSSRule): boolean {
  if (rule instanceof CSSSupportsRule) return CSS.supports(rule.conditionText);
  const hasMedia = rule instanceof CSSMediaRule || rule instanceof CSSImportRule;
  return !hasMedia || matchMedia(rule.media.mediaText || 'all').matches;
}

/** Whether a rule applies below these depends on more than its selector. */
const isContextual = (rule: CSSRule): boolean =>
  !(rule instanceof CSSMediaRule || rule instanceof CSSSupportsRule || rule instanceof CSSLayerBlockRule);

/** By address, the text of each sheet that scripts may not read. */
type Texts = Record<string, string>;

/** The addresses of the sheets that scripts may not read, such as those of a font service. */
export function foreignSheets(): string[] {
  const within = (sheet: CSSStyleSheet | null): string[] => {
    const rules = sheet && rulesIn(sheet);
    if (!rules) return sheet?.href ? [sheet.href] : [];
    return Array.from(rules).flatMap((rule) =>
      rule instanceof CSSImportRule ? within(rule.styleSheet) : [],
    );
  };
  return sheetsOf(document).flatMap(within);
}

function rulesOfText(text: string | undefined): CSSRuleList {
  // A constructed sheet drops its imports.
  if (text === undefined || /@import/i.test(text)) throw new Error('A sheet cannot be read.');
  const copy = new CSSStyleSheet();
  copy.replaceSync(text);
  return copy.cssRules;
}

/** Throws where a sheet cannot be read, or sets a colour in a way that `matches` cannot follow. */
function settersIn(sheet: CSSStyleSheet, place: string, texts: Texts): Setter[] {
  if (sheet.disabled || !matchMedia(sheet.media.mediaText || 'all').matches) return [];
  const within = (rules: CSSRuleList, path: string, isNested: boolean): Setter[] =>
    Array.from(rules).flatMap((rule, index) => {
      const isPlain = rule instanceof CSSStyleRule;
      if (!isPlain && (rule instanceof CSSKeyframesRule || !isInForce(rule))) return [];
      const id = `${path}.${index}`;
      if (rule instanceof CSSImportRule) return rule.styleSheet ? settersIn(rule.styleSheet, id, texts) : [];
      const { style, selectorText = '', cssRules } = rule as Partial<CSSStyleRule>;
      const value = style?.color;
      if (value && isNested) throw new Error('A nested rule sets a colour.');
      const inner = cssRules?.length ? within(cssRules, id, isNested || isContextual(rule)) : [];
      return value ? [{ id, selectorText, value }, ...inner] : inner;
    });
  // A sheet without an address of its own is a part of this page alone.
  return within(
    rulesIn(sheet) ?? rulesOfText(texts[sheet.href ?? '']),
    sheet.href ?? `${location.href} ${place}`,
    false,
  );
}

let setters: Setter[] | undefined;
/** Elements share most of their ancestors. */
let matches = new WeakMap<Element, Setter[]>();

/** Comes before `colourRulesOf`, and again once the page has changed. */
export function readColourRules(texts: Texts): void {
  matches = new WeakMap();
  try {
    setters = sheetsOf(document).flatMap((sheet, index) => settersIn(sheet, `${index}`, texts));
  } catch {
    setters = undefined;
  }
}

/** Which selectors of the rule's list match. It throws on a list too intricate to split. */
function matchingParts(element: Element, selectorText: string): string {
  const parts = selectorText.match(/(?:\\.|\[[^\]]*\]|\((?:[^()]|\([^()]*\))*\)|[^,])+/g) ?? [];
  return parts.map((part) => Number(element.matches(part))).join('');
}

/**
 * Equal for two elements, also on two pages, when the same declaration gives them their colour. Null when
 * that cannot be told.
 */
export function colourRulesOf(element: Element): string | null {
  if (!setters || element.getRootNode() !== document) return null;
  const levels: unknown[] = [];
  try {
    for (let at: Element | null = element; at; at = at.parentElement) {
      const here = at;
      // A shadow tree's own sheets reach its host and what is slotted into it.
      if (here.shadowRoot || here.parentElement?.shadowRoot || here.localName.includes('-')) return null;
      const matched = matches.get(here) ?? setters.filter(({ selectorText }) => here.matches(selectorText));
      matches.set(here, matched);
      const inline = (here as HTMLElement).style?.color ? here.getAttribute('style') : undefined;
      const rules = matched.map(({ id, selectorText, value }) => [
        id,
        selectorText,
        value,
        matchingParts(here, selectorText),
      ]);
      const attributes = COLOUR_ATTRIBUTES.map((name) => here.getAttribute(name));
      const tag = PLAIN_TAGS.test(here.localName) ? '' : `${here.localName} ${here.hasAttribute('href')}`;
      if (rules.length > 0 || inline || tag || attributes.some(Boolean))
        levels.push([tag, attributes, inline, rules]);
      const values = [...matched.map(({ value }) => value), ...(inline ? [inline] : [])];
      if (values.length > 0 && !values.some((value) => DEFERS.test(value))) break;
    }
  } catch {
    return null;
  }
  return JSON.stringify(levels);
}
