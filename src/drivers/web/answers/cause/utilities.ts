// Generated utility classes. They are mended in the markup, so a line in the generated sheet is no help.
import type { CDPSession } from 'playwright-core';
import { declarationsOf } from './cascade.js';
import type { Rule, Sheet } from './inspector.js';

/** A rule that sets more than this, custom properties aside, styles a component. */
const MAX_UTILITY_DECLARATIONS = 3;
/** One class, and what variants add after it: `.md\:w-96`, `.dark\:p-2:is(.dark *)`. */
const ONE_CLASS = /^\.((?:\\[\da-f]{1,6} ?|\\.|[\w-])+)(?::.*)?$/i;
/** The banner and the custom properties of Tailwind, Windi and UnoCSS. */
const GENERATOR_MARK = /tailwindcss v\d|--(tw|un)-[a-z-]+\s*:/;

const generated = new WeakMap<Sheet, boolean>();

async function isGenerated(cdp: CDPSession, sheet: Sheet): Promise<boolean> {
  if (!generated.has(sheet)) {
    const reply = await cdp
      .send('CSS.getStyleSheetText', { styleSheetId: sheet.styleSheetId })
      .catch(() => undefined);
    generated.set(sheet, GENERATOR_MARK.test(reply?.text ?? ''));
  }
  return generated.get(sheet) === true;
}

const unescapeName = (name: string): string =>
  name.replace(
    /\\(?:([\da-f]{1,6}) ?|(.))/gi,
    (_, hex, char) => char ?? String.fromCodePoint(Number.parseInt(hex, 16)),
  );

export async function utilityClassOf(
  cdp: CDPSession,
  sheet: Sheet,
  rule: Rule,
  selector: string,
): Promise<string | undefined> {
  const name = ONE_CLASS.exec(selector)?.[1];
  if (!name) return undefined;
  const layers = (rule.layers ?? []).map(({ text }) => text);
  const own = declarationsOf(rule.style).filter((property) => !property.name.startsWith('--'));
  const isUtility = layers.length > 0 ? layers.includes('utilities') : own.length <= MAX_UTILITY_DECLARATIONS;
  return isUtility && (await isGenerated(cdp, sheet)) ? unescapeName(name) : undefined;
}
