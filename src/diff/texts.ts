// What each element says, whatever plain elements its words are wrapped in.
import { memoise } from '../core/collections.js';
import { collapseSpace, quote } from '../core/text.js';
import { firstInside, nearest } from '../facts/dom.js';
import { textOf } from '../facts/names.js';
import { isPseudo, isText, type Page, type PageNode } from '../facts/page.js';
import { isDrawn } from '../facts/visibility.js';
import { type Change, noiseAt } from './change.js';
import type { Matching, Pair } from './match.js';
import {
  allPartsOf,
  drawsBox,
  isCounter,
  isShown,
  isWidget,
  isWritten,
  ownRunsOf,
  partsOf,
  wordsIn,
} from './parts.js';
import { differOnlyInTime } from './times.js';

/** A paired element's words on both sides, as the nodes that hold them. */
export interface Wording {
  before: PageNode[];
  after: PageNode[];
}

const CONTEXT_LENGTH = 20;
/** A time is split over elements only within a short phrase. */
const MAX_PHRASE_NODES = 12;

const spell = (runs: PageNode[]): string =>
  collapseSpace(
    runs.map((run, place) => (run.index - 1 === runs[place - 1]?.index ? '' : ' ') + wordsIn(run)).join(''),
  );
const lettersOf = (runs: PageNode[]): string => runs.map(wordsIn).join('').replace(/\s/g, '');
const isRead = (run: PageNode): boolean => isDrawn(run) || wordsIn(run).trim() === '';

/** The wording of each pair, and the unpaired elements that only wrap some of it. */
export function wordingsOf({ pairs, pairOf }: Matching) {
  const pairedOf = memoise((page: Page) => allPartsOf(page).filter(pairOf));
  const wrappers = new Set<PageNode>();

  function runsThrough(top: PageNode, passes: (part: PageNode) => boolean) {
    const passed = [top];
    for (const node of passed)
      for (const part of partsOf(node)) if (!pairOf(part) && passes(part)) passed.push(part);
    const runs = passed.flatMap(ownRunsOf).filter(isRead);
    return { passed: passed.slice(1), runs: runs.sort((a, b) => a.index - b.index) };
  }

  const holdsPairs = (part: PageNode) => firstInside(pairedOf(part.page), part) !== undefined;
  const wordings = new Map<Pair, Wording>();
  for (const pair of pairs) {
    const through = (passes: (part: PageNode) => boolean) =>
      [runsThrough(pair.before, passes), runsThrough(pair.after, passes)] as const;
    let [old, now] = through((part) => holdsPairs(part) || !drawsBox(part));
    if (old.passed.length + now.passed.length > 0 && lettersOf(old.runs) !== lettersOf(now.runs)) {
      [old, now] = through(holdsPairs);
    }
    for (const part of [...old.passed, ...now.passed]) wrappers.add(part);
    if (old.runs.length + now.runs.length > 0) wordings.set(pair, { before: old.runs, after: now.runs });
  }
  return { wordings, wrappers };
}

const timeAround = nearest((node) => node.tag === 'time');

/** The page's own address differs between a preview and the baseline's server. */
const hostsOf = memoise(({ snapshot: { url } }: Page): string[] => {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  return address?.host ? [address.origin, address.host, address.hostname] : [];
});

const withoutHosts = (text: string, pages: Page[]): string =>
  pages
    .flatMap(hostsOf)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, host) => rest.replaceAll(host, 'localhost'), text)
    .replace(/(https?:\/\/)?(localhost|127\.0\.0\.1)(:\d+)?/g, 'localhost');

function isNoise({ before, after }: Pair, old: string, now: string): boolean {
  const pages = [before.page, after.page];
  if (withoutHosts(old, pages) === withoutHosts(now, pages)) return true;
  if (old && now && timeAround(after)) return true;
  if (differOnlyInTime(withoutHosts(old, pages), withoutHosts(now, pages))) return true;
  return [
    [before, after],
    [before.parent, after.parent],
  ].some(([one, other]) => {
    if (!one || !other || other.last - other.index > MAX_PHRASE_NODES) return false;
    if (partsOf(other).length === 0) return false;
    return textOf(one) !== textOf(other) && differOnlyInTime(textOf(one), textOf(other));
  });
}

/** Both texts in quotes, from a little before the place where they part. */
function quoted(old: string, now: string): [string, string] {
  let same = 0;
  while (same < old.length && old[same] === now[same]) same++;
  const start = same > 2 * CONTEXT_LENGTH ? old.lastIndexOf(' ', same - CONTEXT_LENGTH) + 1 : 0;
  const cut = (text: string) => quote((start > 0 ? '…' : '') + text.slice(start));
  return [cut(old), cut(now)];
}

function phraseOf(node: PageNode, old: string, now: string): string {
  if (/^\p{Private_Use}+$/u.test(old + now)) return 'shows another icon';
  const noun = isWidget(node) && !node.value ? 'placeholder' : 'text';
  const [from, to] = quoted(old, now);
  if (!old || !now) return old ? `lost its ${noun} ${from}` : `gained the ${noun} ${to}`;
  return `changed its ${noun} from ${from} to ${to}`;
}

function stateChangeOf({ before, after }: Pair): string | undefined {
  const isChecked = after.flags.includes('checked');
  if (before.flags.includes('checked') === isChecked) return undefined;
  return isChecked ? 'is now checked' : 'is no longer checked';
}

export function textChanges({ pairs }: Matching, wordings: ReadonlyMap<Pair, Wording>): Change[] {
  return pairs.flatMap((pair): Change[] => {
    const { before: was, after: node } = pair;
    if (!isShown(was) || !isShown(node) || node.flags.includes('masked') || was.flags.includes('masked'))
      return [];
    const state = stateChangeOf(pair);
    if (state) return [{ kind: 'style', node, was, phrase: state, severity: 'medium' }];

    const { before = [], after = [] } = wordings.get(pair) ?? {};
    if (lettersOf(before) === lettersOf(after) || ![...before, ...after].some(isWritten)) return [];
    const [old, now] = [spell(before), spell(after)];
    const isRecased = isText(after[0] ?? was) && was.style['text-transform'] !== node.style['text-transform'];
    // List numbers follow the items around them, and capitals follow a style that is reported as such.
    const isRenumbered = node.tag === '::marker' || (isCounter(node) && node.index !== was.index);
    const follows = isRenumbered || (isRecased && old.toLowerCase() === now.toLowerCase());
    if (follows || isNoise(pair, old, now)) return [noiseAt(node, was, 'content')];
    const phrase = phraseOf(node, old, now);
    return [
      {
        kind: 'text',
        node,
        was,
        phrase,
        severity: 'medium',
        token: `text ${quote(old)} to ${quote(now)}`,
        properties: isPseudo(node) ? ['content'] : undefined,
        measured: { before: quote(old, 200).slice(1, -1), after: quote(now, 200).slice(1, -1) },
        push: { reach: 'content' },
      },
    ];
  });
}
