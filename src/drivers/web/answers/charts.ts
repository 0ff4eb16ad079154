// Reads the chart behind a canvas. Chart objects belong to the page's own world, so this is where we enter
// it: to read only, within a deadline, and trusting nothing that comes back.
import type { CDPSession } from 'playwright-core';
import { type Chart, type ChartExchanges, chartSchema } from '../../../core/charts.js';
import { uniqueBy } from '../../../core/collections.js';
import { pageOf } from '../../../facts/page.js';
import { withDeadline } from '../../deadline.js';
import { handleOf } from '../snapshot.js';
import { inPageScript } from '../tab.js';
import { call } from '../worlds.js';
import type { AnswererFactory } from './answerer.js';

const READ_DEADLINE_MS = 5000;
const MAX_LISTENERS = 4;
const MAX_SCOPES_PER_LISTENER = 3;
const MAX_OBJECTS_PER_SCOPE = 150;
const objectGroup = 'uxray-charts';

let script: Promise<string> | undefined;

async function resolve(cdp: CDPSession, backendNodeId: number): Promise<string | undefined> {
  return (await cdp.send('DOM.resolveNode', { backendNodeId, objectGroup })).object.objectId;
}

async function propertiesOf(cdp: CDPSession, objectId: string | undefined) {
  return objectId ? cdp.send('Runtime.getProperties', { objectId, ownProperties: true }) : undefined;
}

/** The scopes that a function closes over, innermost first. */
async function scopesOf(cdp: CDPSession, functionId: string | undefined): Promise<string[]> {
  const internals = (await propertiesOf(cdp, functionId))?.internalProperties;
  const list = await propertiesOf(cdp, internals?.find(({ name }) => name === '[[Scopes]]')?.value?.objectId);
  return (list?.result ?? []).flatMap(
    ({ value }) => (/^(Closure|Block)/.test(value?.description ?? '') && value?.objectId) || [],
  );
}

async function objectsIn(cdp: CDPSession, scope: string | undefined): Promise<string[]> {
  return ((await propertiesOf(cdp, scope))?.result ?? [])
    .flatMap(({ value }) => (value?.type === 'object' && value.subtype !== 'node' && value.objectId) || [])
    .slice(0, MAX_OBJECTS_PER_SCOPE);
}

/**
 * Sets of objects from which to look for the chart, cheapest first. A bundled library has no global, but it
 * listens to the pointer on its canvas, or beside or around it, and its listeners close over the chart.
 */
async function* leadsFrom(cdp: CDPSession, canvas: number, parent: number): AsyncGenerator<string[]> {
  yield [];
  const objectId = await resolve(cdp, parent);
  if (!objectId) return;
  const { listeners } = await cdp.send('DOMDebugger.getEventListeners', { objectId, depth: 2 });
  const own = listeners.filter(({ backendNodeId }) => backendNodeId === canvas);
  const distinct = uniqueBy(
    [...own, ...listeners],
    ({ scriptId, lineNumber, columnNumber }) => `${scriptId} ${lineNumber} ${columnNumber}`,
  ).slice(0, MAX_LISTENERS);
  const chains = await Promise.all(distinct.map(({ handler }) => scopesOf(cdp, handler?.objectId)));
  // The outermost scope of a bundle has thousands of variables, and is slow to list.
  for (let depth = 0; depth < MAX_SCOPES_PER_LISTENER; depth++) {
    for (const chain of chains) {
      const leads = await objectsIn(cdp, chain[depth]);
      if (leads.length > 0) yield leads;
    }
  }
}

async function read(cdp: CDPSession, canvas: number, leads: readonly string[]): Promise<Chart | undefined> {
  script ??= inPageScript('charts');
  const reading = cdp.send('Runtime.callFunctionOn', {
    functionDeclaration: `function (...leads) {
      let reader;
      const provide = (given) => { reader = given; };
      ${await script}
      return reader(this, leads);
    }`,
    objectId: await resolve(cdp, canvas),
    arguments: leads.map((objectId) => ({ objectId })),
    returnByValue: true,
    silent: true,
  });
  // A getter of the page's that never returns would hang every later request too.
  const reply = await withDeadline<Awaited<typeof reading> | undefined>(reading, READ_DEADLINE_MS, () => {
    cdp.send('Runtime.terminateExecution').catch(() => undefined);
    throw new Error('The chart did not answer.');
  });
  return chartSchema.safeParse(reply?.result.value).data;
}

export const chartAnswerers: AnswererFactory<keyof ChartExchanges> = (_tab, live) => ({
  async chart({ node }) {
    const canvas = handleOf(live, node);
    const parent = handleOf(live, pageOf(live.snapshot).nodes[node]?.parent?.index ?? node);
    if (!canvas || !parent) return null;
    const { cdp } = canvas.world;
    const id = canvas.backendNodeId;
    try {
      for await (const leads of leadsFrom(cdp, id, parent.backendNodeId)) {
        const chart = await read(cdp, id, leads);
        if (chart) return chart;
      }
      return null;
    } catch {
      // The canvas has gone, or its objects cannot be read.
      return null;
    } finally {
      await cdp.send('Runtime.releaseObjectGroup', { objectGroup });
    }
  },

  async trace({ node }) {
    const path = handleOf(live, node);
    return path ? call(path.world, 'measureTrace', path) : null;
  },
});
