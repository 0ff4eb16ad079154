import axe from 'axe-core';
import { expect, test } from 'vitest';
import { axeViolations } from '../../../src/checks/accessibility/axe-violations.js';
import { MEANING_CHECKS } from '../../../src/checks/accessibility/meaning/index.js';
import { AXE_RULE_CHOICES } from '../../../src/core/axe.js';
import { examineRow, testCheck } from '../../support/check.js';
import { page } from '../../support/site.js';

const COMPONENT = `<x-search><span>Search</span></x-search><script>
  document.querySelector('x-search').attachShadow({ mode: 'open' }).innerHTML = '<button><slot></slot></button><input id="q">';
</script>`;

testCheck(axeViolations, {
  defects: {
    'each element of a rule, with its criteria': {
      html: '<button id="a"></button><p>and</p><button id="b"></button><p id="faint" style="color:#aaa">Faint words</p>',
      found: [
        { target: '#a', id: 'axe-button-name', severity: 'critical', wcag: ['4.1.2'] },
        { target: '#b', id: 'axe-button-name' },
        {
          target: '#faint',
          id: 'axe-color-contrast',
          severity: 'high',
          contrastRatio: 2.32,
          requiredRatio: 4.5,
        },
      ],
    },
    'an input in a shadow root, beside a slotted button': {
      html: COMPONENT,
      found: { target: '#q', id: 'axe-label' },
    },
    'the page itself, by its route': {
      document: page('', { root: '' }),
      found: { target: 'html', id: 'axe-html-has-lang', locator: '/' },
    },
    'a page above a decorative fixed layer': {
      html: '<div style="position:fixed;inset:0;z-index:-1;background:#fafafa"></div><p id="faint" style="color:#aaa">Faint words</p>',
      found: { target: '#faint', id: 'axe-color-contrast' },
    },
    'the further rules': {
      html: `<p><a id="renamed" href="/" aria-label="Documentation">User guide</a></p>
        <style>button{width:12px;height:12px;padding:0}</style><button id="small" aria-label="Up"></button><button id="next" aria-label="Down"></button>`,
      found: [
        { target: '#renamed', id: 'axe-label-content-name-mismatch', wcag: ['2.5.3'] },
        { target: '#small', id: 'axe-target-size', wcag: ['2.5.8'] },
        { target: '#next', id: 'axe-target-size' },
      ],
    },
  },
  questions: {
    'text on a gradient': '<p style="color:#fff;background:linear-gradient(#111,#333)">Bright words</p>',
  },
  fine: {
    'what WCAG lets pass and axe does not': `<style>@media (orientation:landscape){.arrow{transform:rotate(90deg)}}</style>
      <p><a href="/a" aria-label="Harbour Road">Harbour Rd.</a></p><p><a href="/b" aria-label="e-mail us">email us</a></p>
      <p><button aria-label="Export">Export…</button></p><p><button aria-label="Close">×</button></p>
      <p class="arrow" style="width:9px">v</p><p style="color:#ccc">~~~ ±±± ~~~ ±±±</p>
      <iframe inert tabindex="-1" title="Help" srcdoc="<a href='/'>Home</a>"></iframe>`,
    'text dimmed behind a modal': `<p>Dimmed words</p><iframe tabindex="-1" title="Help" srcdoc="<button>Send</button>"></iframe><dialog aria-label="Hello"><button>Close</button></dialog>
      <style>::backdrop{background:#000b}</style><script>document.querySelector('dialog').showModal()</script>`,
  },
});

const idsOf = ({ observations }) => observations.map(({ rule }) => rule.id).sort();

test('finds a locked orientation in an imported sheet, without fetching it again', async () => {
  let requests = 0;
  const routes = {
    '/turn.css': (_, response) => {
      requests++;
      response.writeHead(200, { 'content-type': 'text/css', 'cache-control': 'no-store' });
      response.end('@layer base{@media (orientation:portrait){body{transform:rotate(90deg)}}}');
    },
  };
  await examineRow(
    [axeViolations],
    { html: '', head: '<style>@import "/turn.css";</style>', routes },
    (report) => {
      expect(idsOf(report)).toEqual(['axe-css-orientation-lock']);
      expect(requests).toBe(1);
    },
  );
});

test('reports all that a plain axe does, rules that compare elements included', async () => {
  const html = `<h3>Skipped</h3><h4>Fine</h4><nav>One</nav><nav>Two</nav><img src="data:,"><img src="data:," alt="">
    <ul><p>Stray</p></ul><p style="color:#aaa">Faint</p><p>Clear</p><a href="/a" accesskey="k">A page</a><p><a href="/b" accesskey="k">Another</a>`;
  await examineRow([axeViolations], { html }, async (report, tab) => {
    await tab.page.evaluate(axe.source);
    const rules = Object.fromEntries(
      Object.entries(AXE_RULE_CHOICES).map(([id, enabled]) => [id, { enabled }]),
    );
    const { violations } = await tab.page.evaluate((rules) => globalThis.axe.run({ rules }), rules);
    const plain = violations.flatMap(({ id, nodes }) => nodes.map(() => `axe-${id}`)).sort();
    expect(plain).toEqual(
      expect.arrayContaining(['axe-accesskeys', 'axe-heading-order', 'axe-landmark-unique']),
    );
    expect(idsOf(report)).toEqual(plain);
  });
});

test('drops a failure of ours only where axe reports the element under the same criterion', async () => {
  const html = `<p><label for="none">Town</label><input></p><p><label for="none">Street</label><input placeholder="High Street"></p>
    <p><a href="javascript:go()" style="color:#aaa">Send the form</a></p>`;
  await examineRow([axeViolations, ...MEANING_CHECKS], { html }, (report) => {
    expect(idsOf(report)).toEqual([
      'axe-color-contrast',
      'axe-label',
      'link-without-address',
      'untied-label',
    ]);
  });
});
