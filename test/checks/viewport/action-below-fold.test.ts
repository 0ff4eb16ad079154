import { actionBelowFold } from '../../../src/checks/viewport/action-below-fold.js';
import { svg } from '../../support/audit.js';
import { testCheck } from '../../support/check.js';

const form = (fields, style = '') =>
  `<form style="width:300px">${fields.map((type) => `<p><label>Field <input type="${type}"></label>`).join('')}<p><button id="go" style="${style}">Continue</button></form>`;
const BUTTON = 'display:block;margin-top:9px;padding:9px;color:#fff;text-align:center;text-decoration:none';
const SIGN_IN = ['email', 'password'];
const PHOTO = { routes: { '/a.svg': svg('teal', 600, 760) } };

testCheck(actionBelowFold, {
  defects: {
    'a heading as tall as the window': {
      html: `<h2 style="min-height:90vh">Welcome back</h2>${form(SIGN_IN)}`,
      found: '#go',
    },
    'links that stand in for buttons': {
      html: `<form style="width:300px"><h2 style="height:90vh">Hello</h2><input type="password" aria-label="Password">
        <a id="go" href="/" style="${BUTTON};background:#468">Log in</a><a href="/" style="${BUTTON};background:#e00">Log in with Mail</a></form>`,
      found: '#go',
    },
    'a margin above the button': {
      html: form(['email'], 'margin-top:800px'),
      found: { target: '#go', severity: 'high' },
    },
    'a huge picture above a sign-in': {
      html: `<img src="/a.svg" alt="">${form(SIGN_IN)}`,
      ...PHOTO,
      found: '#go',
    },
  },
  fine: {
    'a long form': form(Array(22).fill('text')),
    'a form after an article': `<p style="min-height:90vh">${'Ferns like shade and damp soil. '.repeat(20)}</p>${form(['email'])}`,
    'a product photo above its order form': {
      html: `<img src="/a.svg" alt="Fern">${form(['number'])}`,
      ...PHOTO,
    },
    'a form in the middle of the window': `<div style="height:90vh;display:grid;place-items:center">${form(SIGN_IN)}</div>`,
  },
});
