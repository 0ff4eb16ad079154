// The browser's CSS domain, and the parts of its replies that we read.
import type { CDPSession } from 'playwright-core';
import { memoise } from '../../../../core/collections.js';

/** Counts from 0, within the sheet's own text. */
export interface Range {
  startLine: number;
  startColumn: number;
}

export interface Property {
  name: string;
  /** With its `!important`. */
  value: string;
  important?: boolean;
  /** Only on what was written; the browser adds entries for what it derived. */
  range?: Range;
  parsedOk?: boolean;
  /** Commented out. */
  disabled?: boolean;
  longhandProperties?: Property[];
}

export interface Block {
  cssProperties: Property[];
}

export interface Rule {
  origin: string;
  styleSheetId?: string;
  originTreeScopeNodeId?: number;
  selectorList: { selectors: { text: string }[] };
  /** Innermost first. */
  nestingSelectors?: string[];
  layers?: { text: string; range?: Range }[];
  style: Block;
}

export interface Match {
  rule: Rule;
  matchingSelectors: number[];
}

export interface ElementStyles {
  inlineStyle?: Block;
  attributesStyle?: Block;
  /** The weakest first, leaving `!important` aside. */
  matchedCSSRules?: Match[];
}

export interface MatchedStyles extends ElementStyles {
  /** The parent's first. */
  inherited?: ElementStyles[];
}

export interface Sheet {
  styleSheetId: string;
  sourceURL: string;
  sourceMapURL?: string;
  /** It names itself in a `sourceURL` comment. */
  hasSourceURL?: boolean;
  /** A `<style>` in the document's own text, which starts at `startLine`. */
  isInline: boolean;
  isConstructed: boolean;
  ownerNode?: number;
  startLine: number;
  length: number;
}

/** A session's sheets by id. It stays empty, and costs nothing, until the CSS domain is on. */
export const sheetsOf = memoise((cdp: CDPSession): ReadonlyMap<string, Sheet> => {
  const sheets = new Map<string, Sheet>();
  cdp.on('CSS.styleSheetAdded', ({ header }) => sheets.set(header.styleSheetId, header));
  cdp.on('CSS.styleSheetRemoved', ({ styleSheetId }) => sheets.delete(styleSheetId));
  return sheets;
});

export async function inspectStyles(cdp: CDPSession): Promise<void> {
  await cdp.send('DOM.getDocument', { depth: 0 });
  await cdp.send('CSS.enable');
}

/** Undefined when the element has left the page. */
export async function matchedStylesOf(
  cdp: CDPSession,
  backendNodeId: number,
): Promise<MatchedStyles | undefined> {
  try {
    const { nodeIds } = await cdp.send('DOM.pushNodesByBackendIdsToFrontend', {
      backendNodeIds: [backendNodeId],
    });
    return await cdp.send('CSS.getMatchedStylesForNode', { nodeId: nodeIds[0] ?? 0 });
  } catch {
    return undefined;
  }
}
