import { z } from 'zod';
import type { AxeNode, AxeRule } from '../../core/axe.js';
import type { Measured } from '../../core/finding.js';
import type { Severity } from '../../core/severity.js';
import { collapseSpace, truncate } from '../../core/text.js';
import type { Page } from '../../facts/page.js';
import { defineCheck, fail, type Rule, type Subject, undecided } from '../check.js';
import { isExcused } from './axe-excuses.js';

const SEVERITY_OF_IMPACT: Record<string, Severity> = {
  critical: 'critical',
  serious: 'high',
  moderate: 'medium',
  minor: 'low',
};

const contrastSchema = z.object({
  contrastRatio: z.number(),
  expectedContrastRatio: z.string(),
  fgColor: z.string(),
  bgColor: z.string(),
});

const sentence = (text: string): string => truncate(collapseSpace(text).replace(/\.?$/, '.'), 300);

/** Tags such as `wcag1410` name success criteria; `wcag2aa` names a level. */
function criteriaOf(tags: readonly string[]): string[] {
  return tags.flatMap(
    (tag) =>
      tag
        .match(/^wcag(\d)(\d)(\d+)$/)
        ?.slice(1)
        .join('.') ?? [],
  );
}

type AxeRuleInfo = Pick<AxeRule, 'id' | 'impact' | 'tags' | 'help' | 'description' | 'helpUrl'>;

export function ruleOfAxe({ id, impact, tags, help, description, helpUrl }: AxeRuleInfo): Rule {
  const page = helpUrl.replace(/\?.*/, '');
  return {
    id: `axe-${id}`,
    title: help,
    category: 'accessibility',
    severity: SEVERITY_OF_IMPACT[impact ?? ''] ?? 'medium',
    wcag: criteriaOf(tags),
    why: `It breaks axe-core’s rule "${id}", whose impact on disabled people is ${impact ?? 'not rated'}.`,
    fix: `${sentence(description)} See ${page}`,
  };
}

/** Of the `any` checks one would do, so the first stands for them all. */
const messagesOf = ({ any, all, none }: AxeNode): string[] =>
  [...any.slice(0, 1), ...none, ...all].flatMap(({ message }) => (message ? [sentence(message)] : []));

function subjectOf(page: Page, { node, target }: AxeNode): Subject {
  // The element went between the snapshot and axe's run, so axe's selector is all that is known of it.
  return page.nodes[node ?? -1] ?? { locator: target.flat().join(' > ') };
}

function describe(item: AxeNode): { summary: string; measured?: Measured; magnitude?: number } {
  const contrast = contrastSchema.safeParse(item.any[0]?.data).data;
  if (!contrast) return { summary: messagesOf(item)[0] ?? 'axe reports this element.' };
  const { contrastRatio, fgColor, bgColor } = contrast;
  const requiredRatio = Number.parseFloat(contrast.expectedContrastRatio);
  return {
    summary: `Contrast is ${contrastRatio}:1 (${fgColor} on ${bgColor}) and must be ${requiredRatio}:1.`,
    measured: { contrastRatio, requiredRatio, foreground: fgColor, background: bgColor },
    magnitude: requiredRatio - contrastRatio,
  };
}

export const axeViolations = defineCheck({
  id: 'axe-violations',
  rulePrefix: 'axe-',
  title: 'An element breaks an accessibility rule of axe-core',
  category: 'accessibility',
  scope: 'a11y',
  source: 'axe',
  severity: 'high',
  why: 'Each of axe-core’s default rules, and a few of its further ones, runs as `axe-<rule>`, with the severity that its impact gives.',
  fix: 'Follow the advice of the rule that failed.',
  needs: ['page', 'axe'],

  *run({ page, axe }) {
    for (const violation of axe.violations) {
      for (const item of violation.nodes) {
        const node = page.nodes[item.node ?? -1];
        if (isExcused(violation.id, node)) continue;
        const subject = subjectOf(page, item);
        const details = describe(item);
        const suspects = details.measured && node ? [{ node, properties: ['color'] }] : undefined;
        yield fail(subject, {
          ...details,
          suspects,
          rule: ruleOfAxe({ ...violation, impact: item.impact ?? violation.impact }),
        });
      }
    }
    for (const { id, tags, nodes } of axe.incomplete) {
      for (const item of nodes) {
        if (isExcused(id, page.nodes[item.node ?? -1])) continue;
        const reason = messagesOf(item)[0] ?? 'axe gives no reason.';
        yield {
          ...undecided(subjectOf(page, item), reason),
          rule: { id: `axe-${id}`, wcag: criteriaOf(tags) },
        };
      }
    }
  },
});
