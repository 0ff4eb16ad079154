import { blankPage } from '../../../src/checks/state/blank-page.js';
import { testCheck } from '../../support/check.js';

const whole = (body) => `<!doctype html><title>App</title><body style="margin:0">${body}`;
const FRAME = '<header style="height:60px;background:#234;color:#fff">Shop</header>';

testCheck(blankPage, {
  defects: {
    'an app that never mounted, on a gradient': {
      document: whole(
        '<div style="height:100vh;background:linear-gradient(#123,#456)"></div><noscript>Turn on scripts</noscript>',
      ),
      found: { severity: 'critical', summary: 'The page shows no text, picture or control.' },
    },
    'content that was never revealed': {
      document: whole('<div style="opacity:0"><h1>Orders</h1><button>New</button></div>'),
      found: { id: 'blank-page' },
    },
    'a frame around an empty main region': { document: whole(`${FRAME}<main id="a"></main>`), found: '#a' },
  },
  questions: {
    'only a skeleton': {
      document: whole('<div aria-busy="true" style="height:200px;background:#eee"></div>'),
    },
  },
  fine: {
    'only a canvas': { document: whole('<canvas width="600" height="400"></canvas>') },
    'a drawing made of boxes': {
      document: whole('<div style="margin:99px;width:99px;height:99px;background:teal"></div>'),
    },
    'content beside an unused main element': { document: whole(`${FRAME}<p>Welcome</p><main></main>`) },
  },
});
