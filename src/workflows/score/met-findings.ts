// Which of a run's findings a walk ran into. A fault that merely stands on one of its pages is not among them.
import { groupBy, uniqueBy } from '../../core/collections.js';
import type { Evidence } from '../../core/evidence.js';
import type { Finding, Occurrence } from '../../core/finding.js';
import type { Step } from '../../core/run.js';
import type { Trouble } from '../../core/scores.js';
import type { Walk } from '../../core/walk.js';
import { declaredMessagesOf, messagesOf } from '../../facts/messages.js';
import { textOf } from '../../facts/names.js';
import { descendantsOf, elementOf, isElement, type Page, type PageNode, pageOf } from '../../facts/page.js';
import { selectorOf } from '../../facts/selector.js';
import { isFlowFinding, troubleOf } from '../../formats/satisfaction/finding-troubles.js';

/** The failure of the step itself stands for these, whether or not the checks are on. */
const FAILURE_CHECKS = new Set(['step-failed', 'keyboard-unreachable']);
const LOADS = new Set(['goto', 'reload', 'back']);
/** They look at the page and do nothing to it. */
const LOOKS = new Set(['expect', 'expect-url', 'screen']);
/** A control's icon and label are the control. With more inside, it is a region of the page. */
const MAX_PARTS = 12;

/** What a step touched. Elements are given as addresses, to compare with those of occurrences. */
export interface Contact {
  step: Step;
  actedOn: Set<string>;
  newMessages: Set<string>;
  /** Selectors of `before` and of the page afterwards are about the same screen. */
  stayed: boolean;
}

const addressOf = ({ frames = [], selector }: { frames?: string[]; selector?: string }): string =>
  JSON.stringify([frames, selector]);

function addressesOf(node: PageNode): string[] {
  const element = elementOf(node);
  const parts = descendantsOf(element).filter(isElement);
  return [element, ...(parts.length <= MAX_PARTS ? parts : [])].map((part) => addressOf(selectorOf(part)));
}

const messageNodesOf = (page: Page): PageNode[] => [
  ...messagesOf(page).map(({ node }) => node),
  ...declaredMessagesOf(page),
];

export function contactOf({ step, before, snapshot }: Evidence): Contact {
  const kind = step.action.kind;
  const screenOf = (url: string) => url.replace(/\?[^#]*/, '');
  const stayed =
    before !== undefined && snapshot !== undefined && screenOf(before.url) === screenOf(snapshot.url);
  const node = before && !LOOKS.has(kind) ? pageOf(before).nodes[step.play?.node ?? -1] : undefined;
  const said = new Set(before && messageNodesOf(pageOf(before)).map(textOf));
  const messages = stayed && !LOADS.has(kind) ? messageNodesOf(pageOf(snapshot)) : [];
  return {
    step,
    actedOn: new Set(node && addressesOf(node)),
    newMessages: new Set(messages.filter((message) => !said.has(textOf(message))).flatMap(addressesOf)),
    stayed,
  };
}

/** The index of the step at which the walk ran into this occurrence, if it did. */
function metAt(
  finding: Finding,
  occurrence: Occurrence,
  contacts: ReadonlyMap<number, Contact>,
): number | undefined {
  const { step: index } = occurrence;
  if (isFlowFinding(finding)) return index;
  const contact = contacts.get(index);
  if (finding.category === 'console') {
    // What a new page logs as it loads is a standing fault of that page, unless the server failed to give it.
    const isRaised = contact?.stayed || finding.checkId === 'error-http-5xx';
    return contact && isRaised && !LOADS.has(contact.step.action.kind) ? index : undefined;
  }
  const address = addressOf(occurrence);
  if (contact?.newMessages.has(address) || (contact?.stayed && contact.actedOn.has(address))) return index;
  // The state that a step acts on was audited as the outcome of the step before it.
  return contacts.get(index + 1)?.actedOn.has(address) ? index + 1 : undefined;
}

export function troublesMet(
  walk: Walk,
  contacts: readonly Contact[],
  findings: readonly Finding[],
): Trouble[] {
  const byIndex = new Map(contacts.map((contact) => [contact.step.index, contact]));
  const isLoad = ({ step }: Occurrence) => LOADS.has(byIndex.get(step)?.step.action.kind ?? '');
  const met = findings.flatMap((finding) => {
    const own = finding.occurrences.filter((at) => at.walk === walk.id && !at.fault && !at.stress);
    // A person meets the page as it is, not how it differs from a baseline.
    if (finding.category === 'regression') return [];
    // It would pass for a measurement here. A model's word counts only as a persona's opinion.
    if (finding.source === 'model') return [];
    if (FAILURE_CHECKS.has(finding.checkId) || (finding.category === 'console' && own.some(isLoad)))
      return [];
    return own
      .flatMap((occurrence) => metAt(finding, occurrence, byIndex) ?? [])
      .map((index) => ({ finding, index }));
  });

  // A failed request that the page keeps quiet about is one problem, though the console shows it too.
  const once = [...groupBy(met, ({ index }) => index).values()].flatMap((same) =>
    same.some(({ finding }) => finding.checkId === 'silent-failure')
      ? same.filter(({ finding }) => !/^error-(http|request)/.test(finding.checkId))
      : same,
  );
  const troubles = once
    .sort((a, b) => a.index - b.index)
    .map(({ finding, index }) => troubleOf(finding, index + 1));
  return uniqueBy(troubles, ({ key }) => key);
}
