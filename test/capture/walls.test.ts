import { expect, test } from 'vitest';
import { wallOf } from '../../src/drivers/web/sign-in-form.js';
import { capturePage } from '../support/browser.js';

const form = (action, more = '') =>
  `<form><input name="u"><input type="password" ${more}><button>${action}</button></form>`;
const article = `<main><h1>News</h1><p>${'Something to read. '.repeat(30)}</p></main>`;
const wall = { coversContent: false };

test.each([
  ['a bare form in another language', form('Weiter'), wall],
  ['a form beside a sales pitch', `<h1>Sign in</h1>${form('Go')}${article}`, wall],
  ['single sign-on', '<h1>Please log in</h1><a href="/sso">Continue with Acme</a>', wall],
  [
    'a form laid over the page',
    `${article}<div style="position:fixed;inset:0">${form('Log in')}</div>`,
    { coversContent: true },
  ],
  ['a form in the header', `<header>${form('Log in')}</header><h1>Shop</h1>`, undefined],
  ['a form below an article', article + form('Log in'), undefined],
  ['a hidden form', `<h1>Shop</h1><div hidden>${form('Log in')}</div>`, undefined],
  ['a sign-up form', form('Create account'), undefined],
  ['a new password', form('OK', 'autocomplete="new-password"'), undefined],
  ['settings', form('Save', 'autocomplete="current-password"'), undefined],
  ['a page about logins', '<h1>Login history</h1><p>None yet.</p><a href="?p=2">Next</a>', undefined],
])('%s', async (_name, html, expected) => {
  expect(wallOf((await capturePage(html)).page)).toEqual(expected);
});
