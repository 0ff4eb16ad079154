import { expect, test } from 'vitest';
import {
  isWordLike,
  lastingHref,
  lastingKey,
  lastingText,
  semanticClassesOf,
} from '../../src/facts/lasting.js';

const words = (text) => text.trim().split(/\s+/);

test('tells what an author named from what a build made up', () => {
  const authored = words('cart save-draft userMenu exampleFirstName nav_main searchBtn checkout card__title');
  const generated = words(`:r1: «r1» _r_a_ radix-menu ember12 mui-4 a8f3c2 bdVaJa kQzXpL sc-gsTCUz css-abcde
    qzxvbn deadbeef field-xkcdq headlessui-menu-button`);
  expect(authored.filter((name) => !isWordLike(name))).toEqual([]);
  expect(generated.filter(isWordLike)).toEqual([]);
});

test('keeps only the classes that say what an element is', () => {
  const classes = `flex md:flex w-1/2 text-center text-gray-500 d-none col-md-auto items-center is-open active
    btn-primary card--wide css-1x2y3z fa-user order-summary Cart_total__abode _price_1a2b3_5`;
  expect(semanticClassesOf({ attrs: { class: classes } })).toEqual(['order-summary', 'Cart_total', 'price']);
});

test.each([
  [lastingText, ' Paid $1,204.50 on 2024-03-01 12:30 ', 'Paid $# on #'],
  [lastingText, 'Build 9fceb02', 'Build #'],
  [lastingKey, 'items[12].qty', 'items[#].qty'],
  [lastingKey, 'row-123e4567-e89b-12d3-a456-426614174000', 'row-#'],
  [lastingKey, 'field-:ra:', 'field-#'],
  [lastingKey, 'user_role_name', 'user_role_name'],
  [lastingKey, 'user_rights_form', 'user_rights_form'],
  [lastingHref, 'http://localhost:3000/orders/41?token=abc#totals', '/orders/##totals'],
  [lastingHref, '#', undefined],
  [lastingHref, 'javascript:void(0)', undefined],
])('%o reads %j as %j', (read, given, lasting) => {
  expect(read(given)).toBe(lasting);
});
