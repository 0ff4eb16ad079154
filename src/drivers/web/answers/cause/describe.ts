// A winning declaration in the terms of the person who will edit it.
import type { CDPSession } from 'playwright-core';
import type { Place } from '../../../../core/cause.js';
import type { AnswerOf } from '../../../../core/requests.js';
import { truncate } from '../../../../core/text.js';
import type { PageNode } from '../../../../facts/page.js';
import type { Tab } from '../../tab.js';
import type { World } from '../../worlds.js';
import { type Winner, withoutImportance } from './cascade.js';
import { type Match, type Range, type Sheet, sheetsOf } from './inspector.js';
import { fileNameOf, originalPlaceOf } from './source-maps.js';
import { utilityClassOf } from './utilities.js';

/** A value can hold a whole image. */
const MAX_DECLARATION_LENGTH = 200;

function nest(inner: string, outer: string): string {
  const parent = outer.includes(',') ? `:is(${outer})` : outer;
  if (inner === '' || inner === '&') return outer;
  return inner.includes('&') ? inner.replaceAll('&', () => parent) : `${parent} ${inner}`;
}

/** The selector of the rule's list that matched, with the rules around it written out. */
function selectorOf({ rule, matchingSelectors }: Match): string {
  const own = rule.selectorList.selectors[matchingSelectors[0] ?? 0]?.text ?? '';
  const [outermost = '', ...inner] = [own, ...(rule.nestingSelectors ?? [])].reverse();
  return inner.reduce((outer, selector) => nest(selector, outer), outermost);
}

/** Vite's development server puts each file in a `<style>` that names it. */
async function viteFileOf(cdp: CDPSession, backendNodeId: number): Promise<string | undefined> {
  const reply = await cdp.send('DOM.describeNode', { backendNodeId }).catch(() => undefined);
  const attributes = reply?.node.attributes ?? [];
  return attributes.find((_, at) => attributes[at - 1] === 'data-vite-dev-id')?.replace(/\?.*/s, '');
}

async function placeOf(tab: Tab, world: World, sheet: Sheet, range: Range | undefined): Promise<Place> {
  const { sourceURL, sourceMapURL, isInline, startLine, ownerNode } = sheet;
  const position = range && { line: range.startLine + 1, column: range.startColumn };
  const generated = { url: sourceURL || world.url, version: sheet.length, mapUrl: sourceMapURL };
  const original = position && (await originalPlaceOf(tab, generated, position));
  if (original) return original;

  // A sheet that a script made has the page's address, but its text is not in the page's file.
  const isFile = isInline || sheet.hasSourceURL || (sourceURL !== world.url && !sheet.isConstructed);
  const file = isFile ? fileNameOf(sourceURL) : undefined;
  if (file) return { file, line: position && position.line + startLine };
  return { file: ownerNode === undefined ? undefined : await viteFileOf(world.cdp, ownerNode) };
}

export async function describe(
  tab: Tab,
  world: World,
  { source, property }: Winner,
  node: PageNode,
): Promise<AnswerOf<'declaration'>> {
  const { name, value, important, range } = property;
  const written =
    source === 'attribute' && node.attrs[name] !== undefined
      ? `${name}="${node.attrs[name]}"`
      : `${name}: ${withoutImportance(value)}${important ? ' !important' : ''}`;
  const declaration = truncate(written.replace(/\s+/g, ' '), MAX_DECLARATION_LENGTH);
  if (typeof source === 'string') return { declaration };

  const selector = selectorOf(source);
  const sheet = sheetsOf(world.cdp).get(source.rule.styleSheetId ?? '');
  if (!sheet) return { declaration, selector };
  const utility = await utilityClassOf(world.cdp, sheet, source.rule, selector);
  return {
    declaration,
    selector,
    ...(utility ? { class: utility } : await placeOf(tab, world, sheet, range)),
  };
}
