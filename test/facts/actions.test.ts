import { expect, test } from 'vitest';
import { defineCheck } from '../../src/checks/check.js';
import { buttonsOf, captionOf, intentOf, mainActionOf } from '../../src/facts/actions.js';
import { button, COMPONENT, groups } from '../support/buttons.js';
import { examineRow } from '../support/check.js';

async function pageWith(html) {
  const pages = [];
  const keep = defineCheck({ id: 'keep', needs: ['page'], run: ({ page }) => pages.push(page) && [] });
  await examineRow([keep], { html }, () => {});
  return pages[0];
}

test('finds buttons of every make, their intents, and the main action of each form', async () => {
  const page = await pageWith(
    COMPONENT +
      groups(
        `<form>${button('line', 'Save draft')}${button('blue', 'Renew', 'type="submit"')}<input type="reset"></form>`,
        `<form id="far"></form>${button('blue', 'Ask', 'form="far"')}`,
        `<form>${button('line', 'Zurück')}<x-button fill="#06c">購入する</x-button></form>`,
        `<form>${button('line', 'Cancel')}${button('red', 'Cancel my order', 'type="button"')}</form>`,
        '<a class="b blue" href="/join">Join us</a> <a href="/terms">Terms</a><button hidden>Send</button>',
      ),
  );
  expect(buttonsOf(page).map((el) => `${el.tag} ${captionOf(el)}: ${intentOf(el)}`)).toEqual([
    'button Save draft: secondary',
    'button Renew: primary',
    'input Reset: dismissive',
    'button Ask: primary',
    'button Zurück: dismissive',
    'x-button 購入する: primary',
    'button Cancel: dismissive',
    'button Cancel my order: destructive',
    'a Join us: primary',
  ]);
  const mains = page.elements.filter(({ tag }) => tag === 'form').map(mainActionOf);
  expect(mains.map((main) => main && captionOf(main))).toEqual(['Renew', 'Ask', '購入する', undefined]);
});
