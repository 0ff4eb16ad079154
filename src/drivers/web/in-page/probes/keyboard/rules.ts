// The style rules of a document or a shadow root, as far as scripts may read them.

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
  let held: CSSRuleList;
  try {
    held = holder.cssRules;
  } catch {
    // The sheet is of another origin.
    return;
  }
  for (const rule of held) {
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
  if (!known.has(root))
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) gather(sheet, '', rules);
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

/** The last selector that takes the outline from an element, which has the focus. */
export function outlineRemoverOf(element: Element): string | undefined {
  const matches = (selector: string) => CSS.supports(`selector(${selector})`) && element.matches(selector);
  return rulesOf(element.getRootNode())
    .filter(({ style }) => style.outlineStyle === 'none' || style.outlineWidth === '0px')
    .flatMap(({ selector }) => partsOf(selector))
    .findLast(matches);
}
