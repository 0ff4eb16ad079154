import { leakedValue } from '../../../src/checks/state/leaked-value.js';
import { testCheck } from '../../support/check.js';

/** A row in which each piece of HTML holds one leak, in its element with a `data-leak`. */
const leaks = (pieces) => ({
  html: Object.keys(pieces)
    .map((html, place) => `<div>${html.replace('data-leak', `id="n${place}"`)}</div>`)
    .join(''),
  found: Object.values(pieces).map((leaked, place) => ({ target: `#n${place}`, leaked })),
});
const paragraphs = (...texts) => texts.map((text) => `<p>${text}</p>`).join('');

testCheck(leakedValue, {
  defects: {
    values: leaks({
      '<h2 data-leak style="text-transform:uppercase">Welcome back, undefined!</h2>': 'undefined',
      '<p>€<b data-leak>NaN</b></p>': '€ NaN',
      '<p data-leak>Order value: null</p>': 'null',
      '<p data-leak>Tags: [object Object],[object Object]</p>': '[object Object]',
      '<p data-leak>Arrives Invalid Date</p>': 'Invalid Date',
      '<p data-leak>残りNaN日</p>': 'NaN',
      '<input data-leak aria-label="Town" value="undefined">': 'undefined',
      '<select data-leak aria-label="Team"><option>[object Object]</select>': '[object Object]',
    }),
    'placeholders and keys': leaks({
      '<p data-leak>Hello {{ user.name }}</p>': '{{ user.name }}',
      '<p data-leak>You have %d new messages</p>': '%d',
      '<p data-leak>Page {0} of {1}</p>': '{0}',
      '<button data-leak>checkout.summary.pay_now</button>': 'checkout.summary.pay_now',
      '<p data-leak>profile.emptyMessage</p>': 'profile.emptyMessage',
      '<h2 data-leak>ORDERS_PAGE_TITLE</h2>': 'ORDERS_PAGE_TITLE',
      '<input data-leak aria-label="Find" placeholder="search.placeholder">': 'search.placeholder',
    }),
  },
  fine: {
    'in the parts of a drawing that are never drawn':
      '<svg><defs><text y="20">undefined</text></defs><symbol><text y="40">$NaN</text></symbol></svg>',
    'prose and code that talk about them': `${paragraphs(
      'The total becomes NaN when the discount is missing.',
      'Fix null pointer in the importer',
      'Search results for “undefined”',
      'This offer is null and void.',
      'Use {{name}} to greet each reader.',
      'Invalid date format',
      'Nan and Nullarbor',
      '<code>undefined</code>',
    )}<table><tr><th>Option<th>Default<tr><td>limit<td>null</table><textarea aria-label="Body">Dear {{name}},</textarea>`,
    'files, hosts, names, paths and percentages': `${paragraphs(
      'header.png',
      'menu.example.org',
      'ada.lovelace',
      'invoice.payment_failed',
      '/dev/null',
      'GET /users/{id}',
      '50%s off, 20% discount',
    )}<h2>www.ferns.co.uk</h2><button>report.final.pdf</button>`,
    'API documentation': `${paragraphs(...['open()', 'close()', 'read()', 'seek()'].map((name) => `<code>${name}</code>`))}<h2>null</h2><h2>app.config.title</h2><p>{count}</p>`,
  },
});
