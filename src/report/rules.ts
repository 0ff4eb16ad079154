import { groupBy } from '../core/collections.js';
import { CATEGORIES, type Category } from '../core/finding.js';
import type { IgnoreRule } from '../core/settings.js';
import type { Severity } from '../core/severity.js';
import { plural } from '../core/text.js';
import { describeIgnoreRule } from './ignore-rule.js';
import { createWriter, SEVERITY_STYLES, type Span, type Terminal, type Writer } from './terminal.js';

interface ListedRule {
  id: string;
  title: string;
  category: Category;
  severity: Severity;
  defaultSeverity: Severity;
  enabled: boolean;
  family?: string;
  wcag?: string[];
  why: string;
  fix: string;
  ignore: IgnoreRule[];
}

const MAX_UNFOLDED_MEMBERS = 10;
const SEVERITY_COLUMNS = 'critical  '.length;
/** With less room than this beside the id, the title gets a line of its own. */
const MIN_TITLE_COLUMNS = 36;

function changesTo({ enabled, severity, defaultSeverity, ignore }: ListedRule): string {
  if (!enabled) return 'switched off';
  const changes = severity === defaultSeverity ? [] : [`${severity} in place of ${defaultSeverity}`];
  if (ignore.length > 0) changes.push(plural(ignore.length, 'ignore rule'));
  return changes.join(', ');
}

/** The members of a large family are folded, except those that the config treats apart from the rest. */
export function renderRules(rules: readonly ListedRule[], terminal: Terminal, { all = false } = {}): string {
  const out = createWriter(terminal);
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  const groupOf = ({ family, category }: ListedRule) => `${family} ${category}`;
  const families = groupBy(rules, groupOf);
  const isFolded = (rule: ListedRule) =>
    !all &&
    rule.family !== undefined &&
    (families.get(groupOf(rule))?.length ?? 0) > MAX_UNFOLDED_MEMBERS &&
    followsFamily(rule, byId.get(rule.family));
  const idColumns = Math.max(...rules.filter((rule) => !isFolded(rule)).map(({ id }) => id.length)) + 2;

  for (const category of CATEGORIES) {
    const inCategory = rules.filter((rule) => rule.category === category);
    if (inCategory.length > 0) out.heading(category);
    for (const rule of inCategory) if (!isFolded(rule)) writeRow(out, rule, idColumns);
    for (const [family, members] of groupBy(inCategory.filter(isFolded), (rule) => rule.family)) {
      out.line(2, [`… and ${plural(members.length, 'rule')} of ${family} `, ['dim', '(--all lists them)']]);
    }
  }
  out.gap();
  out.line(0, [['dim', '"uxray rules <id>" explains a check.']]);
  return out.text();
}

function followsFamily(rule: ListedRule, family: ListedRule | undefined): boolean {
  if (rule.enabled !== (family?.enabled ?? true) || rule.ignore.some(({ check }) => check === rule.id))
    return false;
  return rule.severity === rule.defaultSeverity || rule.severity === family?.severity;
}

function writeRow(out: Writer, rule: ListedRule, idColumns: number): void {
  const changes = changesTo(rule);
  const title: Span[] = [rule.title, ['yellow', changes && ` (config: ${changes})`]];
  const state = (rule.enabled ? rule.severity : 'off').padEnd(SEVERITY_COLUMNS);
  const lead: Span[] = [
    [rule.enabled ? SEVERITY_STYLES[rule.severity] : 'dim', state],
    ['cyan', rule.id.padEnd(idColumns)],
  ];
  if (out.terminal.columns - SEVERITY_COLUMNS - idColumns >= MIN_TITLE_COLUMNS) {
    out.line(2, title, ...lead);
  } else {
    out.line(2, [], ...lead);
    out.line(2 + SEVERITY_COLUMNS, title);
  }
}

export function renderRule(rule: ListedRule, terminal: Terminal): string {
  const out = createWriter(terminal);
  out.line(0, [['bold', rule.title]], ['cyan', `${rule.id}  `]);
  out.gap();
  out.field('Category', rule.category);
  out.field('Severity', [SEVERITY_STYLES[rule.severity], rule.severity]);
  if (rule.wcag?.length) out.field('WCAG', rule.wcag.join(', '));
  out.field('Why', rule.why);
  out.field('Fix', rule.fix);
  if (changesTo(rule)) out.field('Config', ['yellow', changesTo(rule)]);
  for (const ignored of rule.ignore) {
    const until = ignored.expires ? `, until ${ignored.expires}` : '';
    out.field('Ignored', `${describeIgnoreRule(ignored)}${until}: ${ignored.reason}`);
  }
  return out.text();
}
