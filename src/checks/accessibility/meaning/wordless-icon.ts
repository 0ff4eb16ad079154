import { quote } from '../../../core/text.js';
import { lastingFileName } from '../../../core/url.js';
import { firstInside, nearest } from '../../../facts/dom.js';
import { isPerceived } from '../../../facts/fields.js';
import { iconOf } from '../../../facts/icons.js';
import { toneOfWords } from '../../../facts/messages.js';
import { nameOf, textOf } from '../../../facts/names.js';
import { descendantsOf, elementOf, type PageNode } from '../../../facts/page.js';
import { backgroundsOf, backgroundUrlsOf } from '../../../facts/pictures.js';
import { hasAuthoredName, isControl, roleOf } from '../../../facts/roles.js';
import { htmlTablesOf } from '../../../facts/tables.js';
import { isReadable } from '../../../facts/text.js';
import { isVisible } from '../../../facts/visibility.js';
import { CAUTION } from '../../../facts/words/meaning.js';
import { controlAround } from '../../around.js';
import { defineCheck, fail } from '../../check.js';

const STATUS_NAME =
  /(^|[^a-z])(check(mark)?|tick|yes|cross|xmark|success|fail(ed)?|error|warning|exclamation)($|[^a-z])/i;
const WARNING_NAME = /(^|[^a-z])(warning|caution|important|danger|alert|exclamation)($|[^a-z])/i;
const MAX_ICON_PX = 64;

const announcerAround = nearest((el) => /^(alert|alertdialog|img|note)$/.test(roleOf(el) ?? ''));

const fileOf = (node: PageNode): string =>
  backgroundUrlsOf(node)
    .filter((url) => !url.startsWith('data:'))
    .map(lastingFileName)
    .join(' ');

function isIconSized({ box, style }: PageNode): boolean {
  return (box?.h ?? 0) <= 2 * MAX_ICON_PX && !/cover|100%/.test(style['background-size']);
}

export const wordlessIcon = defineCheck({
  id: 'wordless-icon',
  title: 'An icon or CSS image tells something that no text does',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.1.1'],
  why: 'Screen readers pass over icon fonts and background images, so the tick or the warning is lost.',
  fix: 'Add the word, such as "Yes" or "Warning", as visually hidden text, or use role="img" with aria-label.',
  needs: ['page'],

  *run({ page }) {
    const pictures = backgroundsOf(page);
    for (const cell of htmlTablesOf(page).flatMap(({ cells }) => cells)) {
      if (cell.tag !== 'td' || !isPerceived(cell) || isReadable(nameOf(cell))) continue;
      const picture = firstInside(pictures, cell);
      const name = [iconOf(cell), picture && fileOf(picture)].find((name) => name && STATUS_NAME.test(name));
      const parts = name ? descendantsOf(cell) : [];
      const isSpokenOrUsed = (el: PageNode) =>
        isControl(el) || hasAuthoredName(el) || el.tag === 'img' || el.flags.includes('clickable');
      if (!name || parts.some(isSpokenOrUsed) || !(picture || parts.some(isVisible))) continue;
      yield fail(cell, {
        summary: `The cell shows the icon ${quote(name)}, and is empty to a screen reader.`,
      });
    }

    for (const picture of pictures) {
      const [file, holder] = [fileOf(picture), elementOf(picture)];
      if (
        !WARNING_NAME.test(file) ||
        !isIconSized(picture) ||
        controlAround(holder) ||
        announcerAround(holder)
      )
        continue;
      const text = textOf(holder);
      if (!isReadable(text) || hasAuthoredName(holder) || CAUTION.has(text) || toneOfWords(text)) continue;
      yield fail(holder, {
        summary: `Only the background image ${quote(file)} marks this text as a warning.`,
        rule: { severity: 'low' },
        suspects: [{ node: holder, properties: ['background-image'] }],
      });
    }
  },
});
