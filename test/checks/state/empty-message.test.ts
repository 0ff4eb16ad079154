import { emptyMessage } from '../../../src/checks/state/empty-message.js';
import { testCheck } from '../../support/check.js';

const GREEN = 'margin:8px;padding:16px;background:#f0fdf4;border:1px solid #86efac';

testCheck(emptyMessage, {
  defects: {
    'a red frame around a live region with nothing in it': {
      html: '<div id="a" style="padding:20px;border:5px solid #d4351c"><div role="alert"><h2 style="margin:0"></h2></div></div>',
      found: '#a',
    },
    'by role, by name with only an icon and a close button, inside a live region, and by its look': {
      html: `<div id="a" role="alert" style="padding:20px;background:#fde"></div>
        <div id="b" class="toast" style="width:300px;padding:12px;background:#333;color:#fff"><svg width="16" height="16"><circle r="8"/></svg><button>×</button></div>
        <div role="status"><p id="c" style="height:40px;border-left:4px solid red"></p></div>
        <section><div id="d" style="${GREEN}"><p></p></div></section>`,
      found: [{ target: '#a', widthPx: 1280, heightPx: 40 }, '#b', '#c', '#d'],
    },
  },
  fine: {
    'a banner with words, unpainted live regions, a skeleton, swatches and a field': `
      <div role="alert" style="${GREEN}">Saved.</div>
      <div role="status" style="height:40px"></div><p class="error" style="min-height:20px;color:red"></p>
      <div class="message skeleton" style="height:40px;background:#eee"></div>
      <section><div style="${GREEN}"></div><div style="padding:16px;background:#fef2f2;border:1px solid #fca5a5"></div></section>
      <textarea class="message" aria-label="Message" style="width:300px"></textarea>
      <div class="alert" hidden style="${GREEN}"></div>`,
  },
});
