import { weakPrimaryAction } from '../../../src/checks/hierarchy/weak-primary-action.js';
import { button, COMPONENT, groups } from '../../support/buttons.js';
import { testCheck } from '../../support/check.js';

testCheck(weakPrimaryAction, {
  defects: {
    'beside a link to the documentation': {
      html: groups(button('line', 'Start free trial', 'id="a"') + button('blue', 'View documentation')),
      found: '#a',
    },
    'the only button that submits a form, whatever its words': {
      html: groups(
        `<form>${button('line', 'Lodge the claim', 'id="a"')}${button('blue', 'Save as draft', 'type="button"')}</form>`,
      ),
      found: '#a',
    },
    'outlined, grey, bare or dwarfed beside a lesser action': {
      html: groups(
        button('line', 'Save changes', 'id="a"') + button('blue', 'Cancel'),
        `<a class="b grey" id="b" href="/buy">Add to basket</a><a class="b blue" href="/w">Add to wishlist</a>`,
        `<form><input class="b" id="c" type="submit" value="Renew"><input class="b grey" type="reset"></form>`,
        button('blue', 'Pay', 'id="d" style="padding:2px 6px;font-size:12px"') +
          button('blue', 'Go back', 'style="padding:20px 60px"'),
      ),
      found: [{ target: '#a', style: 'outlined' }, '#b', { target: '#c', style: 'plain' }, '#d'],
    },
    'web components in Japanese, and white on a dark page in Arabic': {
      html:
        COMPONENT +
        groups(
          '<x-button id="a">変更を保存する</x-button><x-button fill="#6750a4">キャンセル</x-button>',
          `<div dir="rtl" style="background:#111">${button('', 'حفظ', 'id="b" style="color:#aaa"')}${button('', 'إلغاء', 'style="background:#fff;color:#000"')}</div>`,
        ),
      found: ['#a', '#b'],
    },
  },
  fine: {
    'the usual orders, a disabled main action, and another button in the lead': groups(
      button('blue', 'Save') + button('grey', 'Cancel'),
      button('line', 'Save') + button('line', 'Cancel'),
      button('line', 'Save', 'disabled') + button('blue', 'Close'),
      button('line', 'Save') + button('blue', 'Preview') + button('blue', 'Go'),
      button('line', 'Sign in') + button('blue', 'Sign up'),
    ),
    'a confirmation whose safe way is loud, and buttons of different cards': groups(
      `<div class="card"><p>Are you sure? Unsaved work will be lost.</p>${button('', 'Continue')}${button('blue', 'Cancel')}</div>`,
      `<div class="card">Newsletter ${button('line', 'Subscribe')}</div><div class="card">Our story ${button('blue', 'Learn more')}</div>`,
    ),
    'a white button over a layer that is not its ancestor': groups(
      `<div style="position:relative"><div style="position:absolute;inset:0;background:#124"></div><div style="position:relative">${button('', 'Get started', 'style="background:#fff"')}${button('blue', 'Learn more')}</div></div>`,
    ),
  },
});
