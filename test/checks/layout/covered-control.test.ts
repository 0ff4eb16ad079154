import { coveredControl } from '../../../src/checks/layout/covered-control.js';
import { testCheck } from '../../support/check.js';

const FILL = 'position:absolute;inset:0';
const TALL = '<div style="height:2000px"></div>';
const stage = (html) => `<div style="position:relative;height:90px;width:400px">${html}</div>`;

testCheck(coveredControl, {
  defects: {
    'a card, a decorative layer and a faded-out menu': {
      html: [
        '<button id="a">Save</button><div style="position:relative;margin-top:-18px;height:40px;background:#eee">Offer</div>',
        `<a id="b" href="/">Start now</a><div style="${FILL}"></div>`,
        '<input id="c"><ul style="position:absolute;top:0;margin:0;width:300px;opacity:0"><li>Rename<li>Delete</ul>',
      ]
        .map(stage)
        .join(''),
      found: ['#a', '#b', '#c'],
    },
    'a backdrop that its dialog left behind, once': {
      html: `<button>Save</button>${TALL}<a href="/">Help</a><div id="left" style="position:fixed;inset:0;background:#0006"></div>`,
      found: { target: '#left', controls: 2, severity: 'critical' },
    },
    'a chat button on the last control of the page': {
      html: `${TALL}<button id="send" style="height:40px">Send</button><button style="position:fixed;left:0;bottom:0;width:60px;height:60px">Chat</button>`,
      found: '#send',
    },
  },
  questions: {
    'a consent banner':
      '<button>Buy</button><div style="position:fixed;inset:0 0 auto;height:200px;background:#fff">This site uses cookies. <button>Accept</button></div>',
    'a modal dialog':
      '<button>Buy</button><div style="position:fixed;inset:0;background:#0008"><p role="dialog">Sure? <button>Yes</button></p></div>',
  },
  fine: {
    'a sidebar that opens over the page': `<button>Save</button>
      <nav style="position:absolute;inset:0 auto 0 0;width:250px;background:#eee;box-shadow:0 0 9px"><a href="/">Home</a></nav>`,
    'stretched links, custom controls and layers that let clicks through': {
      head: '<style>.all::after{content:"";position:absolute;inset:0}</style>',
      html: [
        '<a href="/a">Ferns</a> <a class="all" href="/b">Read</a>',
        '<input type="checkbox"><span style="position:absolute;left:0;width:24px;height:24px;background:teal"></span>',
        `<button>Upload</button><input type="file" style="${FILL};opacity:0">`,
        `<button>Save</button><div style="${FILL};pointer-events:none"></div>`,
        `<button>Save</button><div style="${FILL};background:#fff9">Loading</div>`,
      ]
        .map(stage)
        .join(''),
    },
    'an open menu, slides, and a button that scrolling frees': `${stage('<button>Save</button><ul role="menu" style="position:absolute;z-index:2;top:0;margin:0;background:#fff"><li>Rename</ul>')}
      ${stage(`<div style="${FILL}"><a href="/a">One</a></div><div style="${FILL};background:#fff"><a href="/b">Two</a></div>`)}
      <button style="position:absolute;top:760px">Send</button>${TALL}<button style="position:fixed;left:0;bottom:0;width:60px;height:60px">Chat</button>`,
  },
});
