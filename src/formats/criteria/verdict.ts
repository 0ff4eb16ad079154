// A `<visual_verdict>`, in its long or its short form, from a file or a comment.
import { DomUtils, parseDocument } from 'htmlparser2';
import type { WrittenVerdict } from '../../core/criteria.js';
import { collapseSpace } from '../../core/text.js';
import { wholeNumberOf } from './asserts.js';

const DECISIONS = ['PASS', 'REJECT', 'N/A'] as const;
/** Other tools do not always escape the text of a finding. */
const BARE_SIGN = /<(?!\/?(?:visual_verdict|scores?|findings?|reasoning)\b)/g;

const numberOf = (text?: string): number | undefined =>
  Number.isNaN(wholeNumberOf(text)) ? undefined : wholeNumberOf(text);

/** The first verdict in `text`, if it has one with a known decision. */
export function readVerdict(text: string): WrittenVerdict | undefined {
  const document = parseDocument(text.replace(BARE_SIGN, '&lt;'), { xmlMode: true });
  const root = DomUtils.findOne(
    ({ name, attribs }) => name === 'visual_verdict' && 'decision' in attribs,
    document.children,
  );
  const decision = DECISIONS.find((known) => known === root?.attribs.decision?.trim().toUpperCase());
  if (!root || !decision) return undefined;
  const all = (name: string) => DomUtils.getElementsByTagName(name, root);
  const [reasoning] = all('reasoning');
  return {
    decision,
    reason: root.attribs.reason,
    commit: root.attribs.commit,
    epic: numberOf(root.attribs.epic),
    scores: all('score').flatMap(({ attribs: { criterion, earned: typed, weight, threshold } }) => {
      const earned = numberOf(typed);
      if (criterion === undefined || earned === undefined) return [];
      return { criterion, earned, weight: numberOf(weight), threshold: numberOf(threshold) };
    }),
    findings: all('finding').map((finding) => ({
      criterion: finding.attribs.criterion ?? '',
      screen: finding.attribs.screen ?? '',
      text: collapseSpace(DomUtils.textContent(finding)),
    })),
    reasoning: reasoning && collapseSpace(DomUtils.textContent(reasoning)),
  };
}
