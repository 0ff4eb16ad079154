import { clippedText } from '../../../src/checks/typography/clipped-text.js';
import { truncatedLabel } from '../../../src/checks/typography/truncated-label.js';
import { testCheck } from '../../support/check.js';

const CUT = 'width:80px;overflow:hidden;white-space:nowrap';
const DOTS = `${CUT};text-overflow:ellipsis`;
const LABEL = 'Zahlungspflichtig bestellen';

testCheck([truncatedLabel, clippedText], {
  defects: {
    'buttons and tabs, cut or ellipsised': {
      html: `<button id="a" style="${CUT}">${LABEL}</button><button id="b" style="${DOTS}">${LABEL}</button>
        <div id="c" role="tab"><div style="${DOTS}">注文履歴と配送状況の確認</div></div>
        <a id="d" dir="rtl" href="/" style="display:inline-block;background:gold;${DOTS}">تأكيد الطلب والدفع الآن</a>`,
      found: [{ target: '#a', id: 'truncated-label' }, '#b', '#c', '#d'],
    },
    'native controls': {
      html: `<input id="a" type="submit" value="${LABEL}" style="width:80px"><select id="b" style="width:60px"><option>Standard delivery</select>`,
      found: ['#a', '#b'],
    },
  },
  fine: {
    'data, and labels that stay clear': `<a href="/" style="display:block;${DOTS}">Margarethe von Lindenberg</a>
      <button style="${DOTS}">margarethe@example.com</button><button title="${LABEL}" style="${DOTS}">${LABEL}</button>
      <button style="${DOTS};width:165px">${LABEL}</button>`,
    'native controls that fit, or show an icon': `<input type="submit" value="${LABEL}"><select><option>Standard delivery</select>
      <input type="submit" value="Search" style="width:60px;padding:0 20px 0 4px"><input type="submit" value="Search now" style="width:20px;text-indent:-999px">`,
  },
});
