// The style rules of a document or a shadow root, as far as scripts may read them.
import { rulesIn, sheetsOf } from '../../sheets.js';

export interface Rule {
  /** With the selectors of the rules that it is nested in worked in. */
  selector: string;
  style: CSSStyleDeclaration;
}

/** The parts of a selector list. A comma inside brackets belongs to its part. */
export function partsOf(list: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const char of list) {
    depth += Number('(['.includes(char)) - Number(')]'.includes(char));
    if (char === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += char;
  }
  return parts.map((part) => part.trim());
}

function gather(holder: CSSStyleSheet | CSSGroupingRule | CSSStyleRule, outer: string, rules: Rule[]): void {
  for (const rule of rulesIn(holder) ?? []) {
    if (rule instanceof CSSStyleRule) {
      const selector = outer ? rule.selectorText.replaceAll('&', outer) : rule.selectorText;
      rules.push({ selector, style: rule.style });
      if (rule.cssRules.length > 0)
        gather(rule, selector.includes(',') ? `:is(${selector})` : selector, rules);
    } else if (rule instanceof CSSImportRule && rule.styleSheet) gather(rule.styleSheet, outer, rules);
    else if (rule instanceof CSSGroupingRule) {
      if (!(rule instanceof CSSMediaRule) || matchMedia(rule.conditionText).matches)
        gather(rule, outer, rules);
    }
  }
}

const known = new WeakMap<Node, Rule[]>();

export function rulesOf(root: Node): Rule[] {
  if (!(root instanceof Document || root instanceof ShadowRoot)) return [];
  const rules = known.get(root) ?? [];
  if (!known.has(root)) for (const sheet of sheetsOf(root)) gather(sheet, '', rules);
  known.set(root, rules);
  return rules;
}

/** Nothing, for a selector that only a style sheet may hold. */
export function select(root: ParentNode, selector: string): Element[] {
  try {
    return [...root.querySelectorAll(selector)];
  } catch {
    return [];
  }
}

const FOCUS_STATE = /^.*?(?<!\\):focus[^\s>+~]*/;
const TRIM = /^(outline|box-shadow|color|background-color|border-.*color|text-decoration|z-index)/;
const focusRules = new WeakMap<Node, Rule[]>();

function focusRulesOf(root: Node): Rule[] {
  const rules =
    focusRules.get(root) ??
    rulesOf(root)
      .filter(({ selector, style }) => selector.includes(':focus') || removesOutline(style))
      .flatMap(({ selector, style }) =>
        partsOf(selector)
          .filter((part) => part.includes(':focus') || removesOutline(style))
          .map((part) => ({ selector: part, style })),
      );
  focusRules.set(root, rules);
  return rules;
}

const removesOutline = ({ outlineStyle, outlineWidth }: CSSStyleDeclaration): boolean =>
  outlineStyle === 'none' || outlineWidth === '0px';

/** A sheet of hosted fonts says nothing of the focus. */
const isRead = (sheet: CSSStyleSheet): boolean =>
  rulesIn(sheet) !== undefined || /font/i.test(sheet.href ?? '');

export interface FocusStyle {
  /** The rules about the focus that hold now, and do more than `Trim` shows. Absent when some sheet cannot be read. */
  selectors?: string[];
  /** The last selector that takes the element's outline away. */
  remover?: string;
}

/** Of the element that has the focus. */
export function focusStyleOf(element: Element): FocusStyle {
  const root = element.getRootNode();
  const holds = (selector: string) => {
    const plain = selector.replace(/::?(before|after)$/, '');
    try {
      const start = FOCUS_STATE.exec(plain)?.[0] ?? plain;
      return element.closest(start) !== null && (start === plain || document.querySelector(plain) !== null);
    } catch {
      // Cut in the middle of a bracket, or about a part that only style sheets can name.
      return select(document, plain).length > 0;
    }
  };
  const held = focusRulesOf(root).filter(({ selector }) => holds(selector));
  const isOwn = (selector: string) => CSS.supports(`selector(${selector})`) && element.matches(selector);
  const isInTrim = ({ selector, style }: Rule) =>
    isOwn(selector) && [...style].every((name) => TRIM.test(name));
  const isKnown = root === document && [...document.styleSheets].every(isRead);
  return {
    selectors: isKnown ? held.filter((rule) => !isInTrim(rule)).map(({ selector }) => selector) : undefined,
    remover: held.findLast(({ selector, style }) => removesOutline(style) && isOwn(selector))?.selector,
  };
}
