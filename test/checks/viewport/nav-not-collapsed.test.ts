import { navNotCollapsed } from '../../../src/checks/viewport/nav-not-collapsed.js';
import { PHONE } from '../../support/browser.js';
import { testCheck } from '../../support/check.js';

const links = (style) =>
  ['Plants', 'Pots and stands', 'Care guides', 'Gift cards', 'About the nursery']
    .map((label) => `<a href="/${label[0]}" style="${style}">${label}</a>`)
    .join('');
const bar = (content, style = '') => ({
  viewport: PHONE,
  html: `<nav id="bar" style="background:#dde;${style}"><a href="/">Fern</a>${content}</nav><p>Welcome</p>`,
});
const found = { found: '#bar' };
const STACKED = 'display:block;padding:8px';
const ROW = 'flex:none;padding:8px 20px';
const toggle = (isOpen) => `<button aria-controls="menu" aria-expanded="${isOpen}">Menu</button>`;

testCheck(navNotCollapsed, {
  defects: {
    'links that stack out of a bar of fixed height': { ...bar(links(STACKED), 'height:50px'), ...found },
    'a row that runs off the screen': { ...bar(links(ROW), 'display:flex'), ...found },
    'links that show beside their closed menu button': {
      ...bar(`${toggle(false)}<div id="menu">${links(STACKED)}</div>`),
      ...found,
    },
    'links that are folded away with no button': { ...bar(`<div hidden>${links('')}</div>`), ...found },
  },
  fine: {
    'a folded menu': bar(`${toggle(false)}<div id="menu" hidden>${links('')}</div>`),
    'an opened menu': bar(`${toggle(true)}<div id="menu">${links(STACKED)}</div>`, 'height:50px'),
    'links that stack inside their bar': bar(links(STACKED)),
    'a sidebar that scrolls': bar(links(STACKED), 'height:90px;overflow:auto'),
    'a row that scrolls': bar(links(ROW), 'display:flex;overflow:auto'),
  },
});
