// The visual verdict, as the XML block that other tools read.
import type { VisualVerdict } from '../core/criteria.js';
import { escapeAttribute, escapeXml, NOT_IN_XML } from '../core/xml.js';
import { plain } from './plain.js';

const writable = (text: string): string => plain(text).replace(NOT_IN_XML, '');
const textOf = (text: string): string => escapeXml(writable(text));

const attributesOf = (values: Record<string, string | number | undefined>): string =>
  Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name}="${escapeAttribute(writable(String(value)))}"`)
    .join('');

function element(name: string, values: Parameters<typeof attributesOf>[0], lines: string[] = []): string[] {
  const start = `<${name}${attributesOf(values)}`;
  return lines.length === 0
    ? [`${start}/>`]
    : [`${start}>`, ...lines.map((line) => `  ${line}`), `</${name}>`];
}

/** `brief` gives a PASS in the short form that goes on an epic. */
export function renderVerdict(verdict: VisualVerdict, { brief = false } = {}): string {
  if (verdict.decision === 'N/A') {
    return `${element('visual_verdict', { decision: verdict.decision, reason: verdict.reason })}\n`;
  }
  const { decision, commit, epic } = verdict;
  if (brief && decision === 'PASS') {
    const earnings = verdict.scores.flatMap(({ criterion, earned }) =>
      element('score', { criterion, earned }),
    );
    return `${element('visual_verdict', { decision, commit }, element('scores', {}, earnings)).join('\n')}\n`;
  }
  const scores = verdict.scores.flatMap(({ criterion, weight, threshold, earned }) =>
    element('score', { criterion, weight, threshold, earned }),
  );
  const findings = verdict.findings.flatMap(({ criterion, screen, text }) =>
    element('finding', { criterion, screen }, [textOf(text)]),
  );
  const lines = element('visual_verdict', { decision, commit, epic }, [
    ...element('scores', {}, scores),
    ...element('findings', {}, findings),
    ...element('reasoning', {}, verdict.reasoning.map(textOf)),
  ]);
  return `${lines.join('\n')}\n`;
}
