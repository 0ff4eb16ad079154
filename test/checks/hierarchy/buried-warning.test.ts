import { buriedWarning } from '../../../src/checks/hierarchy/buried-warning.js';
import { testCheck } from '../../support/check.js';

const PROSE = '<p>Your plan</p><p>Three seats are in use.</p><p>Invoices go to the owner.</p>';
const small = (text, attrs = '') => `<p style="font-size:11px;color:#777" ${attrs}>${text}</p>`;

testCheck(buriedWarning, {
  defects: {
    'a cancellation in tiny print': {
      html: '<h1>Trips</h1><p>Seven nights by the sea.</p><p id="a" style="font-size:9px">Your flight has been cancelled. Rebook today.</p>',
      found: '#a',
    },
    'fine print, tiny red and faint': {
      html: `${PROSE}${small('Your card was declined. Update it to keep your seats.', 'id="a"')}${PROSE}
        <p id="b" style="font-size:8px;color:#c00">Ihr Konto wird morgen gesperrt.</p>${PROSE}
        <p id="c" style="opacity:.25">すべてのデータは明日削除されます。</p>`,
      found: [{ target: '#a', fontSizePx: 11, contrast: 4.5 }, '#b', '#c'],
    },
  },
  fine: {
    'warnings that stand out, and small print that is not urgent or is announced': `${PROSE}${PROSE}
      <p>Your account will be suspended on Friday.</p>${PROSE}
      <p style="font-size:12px;color:#c00">Your last payment failed on Monday.</p>
      ${small('Prices include tax. Terms apply.')}${small('If you leave, your drafts will be deleted.')}
      <h2>Delete workspace</h2>${small('All of its boards will be permanently deleted.')}
      <div role="alert" style="background:#fee"><p>Check your billing</p>${small('Your invoice is overdue by a week.')}</div>`,
    'an entry of a feed': `${PROSE}<ul><li>${small('Ada joined the team')}<li>${small('Payment failed for order 12')}</ul>`,
  },
});
