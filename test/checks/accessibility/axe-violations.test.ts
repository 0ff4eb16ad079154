import { axeViolations } from '../../../src/checks/accessibility/axe-violations.js';
import { testCheck } from '../../support/check.js';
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
  },
  questions: {
    'text on a gradient': '<p style="color:#fff;background:linear-gradient(#111,#333)">Bright words</p>',
  },
  fine: {
    'text dimmed behind a modal': `<p>Dimmed words</p><dialog aria-label="Hello"><button>Close</button></dialog>
      <style>::backdrop{background:#000b}</style><script>document.querySelector('dialog').showModal()</script>`,
  },
});
