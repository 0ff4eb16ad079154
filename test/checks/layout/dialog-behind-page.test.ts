import { dialogBehindPage } from '../../../src/checks/layout/dialog-behind-page.js';
import { testCheck } from '../../support/check.js';

const WORDS = '<h2>Delete the plant?</h2><p>This cannot be undone.</p><button>Delete</button>';
const backdrop = (z) => `<div style="position:fixed;inset:0;background:#0008;z-index:${z}"></div>`;
const dialog = (z, top = '30%') =>
  `<div id="ask" role="dialog" style="position:fixed;top:${top};left:35%;width:30%;background:#fff;z-index:${z}">${WORDS}</div>`;

testCheck(dialogBehindPage, {
  defects: {
    'trapped in a stack under its backdrop': {
      html: `<div style="position:relative;z-index:1">${dialog(99)}</div>${backdrop(9)}`,
      found: { target: '#ask', coveredPercent: 100, severity: 'critical' },
    },
    'a panel that is not positioned, beside its backdrop': {
      html: `<div role="dialog" style="position:fixed;inset:0">${backdrop('auto')}<div id="ask" style="margin:200px;background:#fff">${WORDS}</div></div>`,
      found: '#ask',
    },
    'a title under the header': {
      html: `<header style="position:fixed;inset:0 0 auto;height:60px;background:#eee;z-index:9"></header>${dialog(2, '0')}`,
      found: { target: '#ask', severity: 'high' },
    },
  },
  fine: {
    'a dialog on top, under a toast': `${backdrop(1)}${dialog(2)}<p role="status" style="position:fixed;top:30%;left:35%;padding:20px;background:#eee;z-index:3">Saved</p>`,
    'a dialog under a second one': `${backdrop(1)}${dialog(2)}${backdrop(3)}${dialog(4, '32%')}`,
  },
});
