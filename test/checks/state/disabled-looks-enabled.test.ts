import { disabledLooksEnabled } from '../../../src/checks/state/disabled-looks-enabled.js';
import { button, COMPONENT, groups } from '../../support/buttons.js';
import { testCheck } from '../../support/check.js';

const FIELD = 'style="background:#fff;color:#111;border:1px solid #888;padding:6px"';

testCheck(disabledLooksEnabled, {
  defects: {
    'vivid, or the twin of an enabled control, however it is disabled': {
      html:
        COMPONENT +
        groups(
          button('blue', 'Pay', 'id="a" disabled style="cursor:not-allowed"'),
          `${button('line', 'Edit')}<a id="b" class="b line" href="/x" aria-disabled="true">Export</a>`,
          `<fieldset disabled>${button('black', 'Send', 'id="c"')}</fieldset>${button('black', 'New')}`,
          '<x-button id="d" disabled fill="#6750a4">Book</x-button>',
          `<input aria-label="Name" ${FIELD}><input id="e" aria-label="Town" disabled ${FIELD}>`,
        ),
      found: [
        { target: '#a', fill: '#1d4ed8', opacity: 1 },
        '#b',
        '#c',
        '#d',
        { target: '#e', severity: 'low' },
      ],
    },
  },
  fine: {
    'faded, greyed, pale or left to the browser': groups(
      button('blue', 'Save') + button('line', 'Edit'),
      button('blue', 'Pay', 'disabled style="opacity:.6"'),
      button('blue', 'Pay', 'disabled style="filter:grayscale(1)"'),
      button('blue', 'Pay', 'disabled style="background:#93c5fd"'),
      button('line', 'Undo', 'disabled style="color:#aaa"'),
      '<button>Go</button><button disabled>Stop</button><input aria-label="A"><input aria-label="B" disabled>',
    ),
    'a grey field like a read-only one or a lone search box': `<input aria-label="Name" ${FIELD}><input aria-label="Town" ${FIELD}>
      ${['disabled', 'readonly', 'readonly', 'type="search"'].map((state) => `<input aria-label="Code" ${state} ${FIELD.replace('#fff', '#eee')}>`).join('')}`,
    'the present page or tab, and a button at work': groups(
      button('blue', '2', 'disabled') + button('blue', 'Monthly', 'disabled aria-pressed="true"'),
      button('blue', 'Saving…', 'disabled') + button('blue', 'Send', 'disabled aria-busy="true"'),
    ),
  },
});
