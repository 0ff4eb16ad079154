// Runs axe-core in every visible frame, and ties its results to the nodes of the snapshot.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type Axe from 'axe-core';
import { AXE_RULE_CHOICES, type AxeResults, axeResultsSchema } from '../../core/axe.js';
import { groupBy } from '../../core/collections.js';
import type { Gap } from '../../core/run.js';
import { quote } from '../../core/text.js';
import { type PageNode, pageOf } from '../../facts/page.js';
import { isVisible } from '../../facts/visibility.js';
import { redactDeep } from './secrets.js';
import { handleOf, type LiveSnapshot } from './snapshot.js';
import type { Tab } from './tab.js';
import { call, callForElements, ifFrameAnswers, runScript, type World, worldsOf } from './worlds.js';

const OPTIONS: Axe.RunOptions = {
  resultTypes: ['violations', 'incomplete'],
  // Preloading fetches the page's styles and media again, which would show up as the page's own traffic.
  preload: false,
  rules: Object.fromEntries(Object.entries(AXE_RULE_CHOICES).map(([id, enabled]) => [id, { enabled }])),
};
const SECRET_INPUT = /<input\b[^>]*\btype="(?:password|hidden)"[^>]*>?/gi;

/** axe hands control back through timers, which do not run in a frame that may not run scripts. */
const runsScripts = ({ attrs }: PageNode): boolean => attrs.sandbox?.includes('allow-scripts') ?? true;

let source: Promise<string> | undefined;

/** Every page compiles axe anew, which takes half as long from the minified file. */
async function loadAxe(world: World): Promise<void> {
  if (await call(world, 'hasAxe')) return;
  source ??= readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
  await runScript(world, `${await source}\n;uxray.prepareAxe()`);
}

/** For a page that is being waited for anyway. If it fails, axe is loaded when it is needed. */
export function loadAxeEarly(tab: Tab): void {
  worldsOf(tab)
    .then(([top]) => loadAxe(top))
    .catch(() => {});
}

/** Finds the snapshot's node for a live element, and the world inside a frame element. */
function navigatorOf(live: LiveSnapshot) {
  const { nodes } = pageOf(live.snapshot);
  const indexes = new Map(
    live.addresses.map(({ frameId, backendNodeId }, index) => [`${frameId} ${backendNodeId}`, index]),
  );
  return {
    nodeAt: (world: World, backendNodeId: number | undefined) =>
      nodes[indexes.get(`${world.frameId} ${backendNodeId}`) ?? -1],
    worldInside(frame: PageNode | undefined): World | undefined {
      const root = frame?.children.find((child) => child.root === child);
      return root && handleOf(live, root.index)?.world;
    },
  };
}

type Navigator = ReturnType<typeof navigatorOf>;
type Scan = { navigator: Navigator; timeoutMs: number; notSeen: Gap[] };

/** A frame's partial result, then those of the frames inside it; `null` stands for one that was left out. */
async function scanFrame(
  scan: Scan,
  world: World,
  context: Axe.ContextSpec | null,
): Promise<Axe.PartialResults> {
  await loadAxe(world);
  const frames = await callForElements(world, 'axeFrames', context);
  const partials: Axe.PartialResults = [await call(world, 'runAxePartial', context, OPTIONS)];
  for (const [backendNodeId, frameContext] of frames) {
    const frame = scan.navigator.nodeAt(world, backendNodeId);
    const inner = frame && isVisible(frame) ? scan.navigator.worldInside(frame) : undefined;
    const results =
      frame &&
      inner &&
      runsScripts(frame) &&
      (await ifFrameAnswers(scanFrame(scan, inner, frameContext), scan.timeoutMs));
    if (inner && !results)
      scan.notSeen.push({ kind: 'frame', note: `axe could not run in the frame ${quote(inner.url, 100)}.` });
    partials.push(...(results || [null]));
  }
  return partials;
}

type Located = { target: Axe.CrossTreeSelector[]; found(node: PageNode): void };

/** Follows targets from `world` down through their frames. */
async function locate(navigator: Navigator, world: World, wanted: Located[]): Promise<void> {
  const groups = [...groupBy(wanted, ({ target }) => JSON.stringify(target[0])).values()];
  const elements = await callForElements(
    world,
    'axeTargets',
    groups.map(([first]) => first.target[0] ?? ''),
  );
  for (const [index, group] of groups.entries()) {
    const node = navigator.nodeAt(world, elements[index]?.[0]);
    for (const { target, found } of group) if (node && target.length === 1) found(node);
    const deeper = group
      .filter(({ target }) => target.length > 1)
      .map((item) => ({ ...item, target: item.target.slice(1) }));
    const inner = deeper.length > 0 && navigator.worldInside(node);
    if (inner) await ifFrameAnswers(locate(navigator, inner, deeper));
  }
}

export async function runAxe(tab: Tab, live: LiveSnapshot): Promise<{ results: AxeResults; notSeen: Gap[] }> {
  const [top] = live.worlds;
  const scan: Scan = {
    navigator: navigatorOf(live),
    timeoutMs: (tab.settings.timeout * 1000) / 2,
    notSeen: [],
  };
  await loadAxe(top);
  // Partial results have to cross the protocol twice, so a page without frames skips them.
  const { testEngine, url, violations, incomplete } =
    live.worlds.length === 1
      ? await call(top, 'runAxe', OPTIONS)
      : await call(top, 'finishAxe', await scanFrame(scan, top, null), OPTIONS);

  const results = axeResultsSchema.parse({ testEngine, url, violations, incomplete });
  const wanted = [...results.violations, ...results.incomplete]
    .flatMap((rule) => rule.nodes)
    .map(
      (item): Located => ({
        target: item.target as Axe.CrossTreeSelector[],
        found: (node) => Object.assign(item, { node: node.index }),
      }),
    );
  await locate(scan.navigator, top, wanted);

  const redact = (text: string) =>
    tab.secrets.redactPage(text.replace(SECRET_INPUT, (tag) => tag.replace(/ value="[^"]*"?/, '')));
  return { results: redactDeep(results, redact), notSeen: scan.notSeen };
}
