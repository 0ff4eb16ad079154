// Lengthens the page's labels as a translation would, and puts them back.
import { walkTree } from './roots.js';

/** Longer text is prose, which wraps in any language. */
const MAX_LABEL_LENGTH = 40;
const LABELS = `a, button, label, legend, summary, th, dt, h1, h2, h3, h4, h5, h6, slot, [role=button], [role=link],
  [role=tab], [role^=menuitem], [role=columnheader], [role=heading]`;
const NOT_TRANSLATED = 'code, pre, kbd, svg, script, style, [translate=no]';
/** Icon fonts turn a word such as `arrow_back` into one picture. */
const ICON_FONT = /icon|symbol|awesome/i;

let undos: (() => void)[] = [];

/** Short labels grow most in translation: "Save" is "Speichern". */
const growthOf = (length: number): number => (length <= 10 ? 0.8 : length <= 20 ? 0.5 : 0.35);

/** Each word gains some of its own letters, so the text keeps its script, its font and its places to wrap. */
function lengthen(label: string): string {
  const growth = growthOf(label.trim().length);
  return label.replace(/\p{L}{2,}/gu, (word) => {
    const letters = Array.from(word);
    const tail = letters.slice(-Math.round(letters.length * growth)).join('');
    return word + (word === word.toUpperCase() ? tail : tail.toLowerCase());
  });
}

function isLabel(element: Element): boolean {
  const isSlotted = element.shadowRoot !== null;
  if (!(isSlotted || element.closest(LABELS)) || element.closest(NOT_TRANSLATED)) return false;
  return !ICON_FONT.test(getComputedStyle(element).fontFamily.split(',', 1)[0] ?? '');
}

/** Returns each new text with its original. */
export function lengthenLabels(): [string, string][] {
  const changes: [string, string][] = [];
  const change = (original: string, set: (text: string) => void) => {
    const longer = lengthen(original);
    // Addresses and file names stay as they are in every language.
    if (longer === original || original.trim().length > MAX_LABEL_LENGTH || /\w[@/._]\w/.test(original))
      return;
    set(longer);
    undos.push(() => set(original));
    changes.push([longer, original]);
  };
  for (const element of walkTree().elements) {
    if (element instanceof HTMLInputElement && /^(submit|button|reset)$/.test(element.type)) {
      change(element.value, (value) => Object.assign(element, { value }));
    }
    const texts = [...element.childNodes]
      .filter((child) => child instanceof Text)
      .filter(({ data }) => data.trim());
    if (texts.length === 0 || !isLabel(element)) continue;
    for (const text of texts) change(text.data, (data) => Object.assign(text, { data }));
  }
  return changes;
}

export function restoreLabels(): void {
  for (const undo of undos) undo();
  undos = [];
}
