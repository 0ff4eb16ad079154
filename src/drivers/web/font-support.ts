import type { Browser } from 'playwright-core';

const SAMPLES = { Latin: 'a', 'Chinese and Japanese': '語', Korean: '한', Arabic: 'ع', emoji: '😀' };

export interface FontSupport {
  /** The font that stands in when a page asks for Arial. */
  arial: string | undefined;
  /** The kinds of text that would show as empty boxes. */
  missing: string[];
}

/** Runs in the page. A letter that no font has is drawn the same as an unassigned one. */
function undrawable(samples: Record<string, string>): string[] {
  const pictureOf = (text: string) => {
    const canvas = document.createElement('canvas');
    canvas.getContext('2d')?.fillText(text, 20, 20);
    return canvas.toDataURL();
  };
  const blanks = [pictureOf('\u{10FFFF}'), pictureOf('')];
  return Object.entries(samples).flatMap(([name, text]) => (blanks.includes(pictureOf(text)) ? [name] : []));
}

/** Asks the browser itself, since it may not see the fonts that the system lists. */
export async function fontSupportOf(browser: Browser): Promise<FontSupport> {
  const page = await browser.newPage();
  try {
    await page.setContent('<p style="font-family: Arial, sans-serif">Sample</p>');
    const missing = await page.evaluate(undrawable, SAMPLES);
    const session = await page.context().newCDPSession(page);
    const { root } = await session.send('DOM.getDocument');
    const paragraph = await session.send('DOM.querySelector', { nodeId: root.nodeId, selector: 'p' });
    await session.send('CSS.enable');
    const { fonts } = await session.send('CSS.getPlatformFontsForNode', paragraph);
    return { arial: fonts[0]?.familyName, missing };
  } finally {
    await page.close();
  }
}
