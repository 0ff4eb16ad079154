import { mismatchedTone } from '../../../src/checks/state/mismatched-tone.js';
import { testCheck } from '../../support/check.js';

const green = (html, attrs = '') =>
  `<div ${attrs} style="margin:4px;padding:8px;background:#f0fdf4">${html}</div>`;
const red = (html, attrs = '') =>
  `<div ${attrs} style="margin:4px;padding:8px;background:#fef2f2">${html}</div>`;

testCheck(mismatchedTone, {
  defects: {
    'failures that never say "failed"': {
      html:
        green('Sorry, your message was not sent.', 'id="a"') +
        green('Too many attempts. Your account is locked.', 'id="b"'),
      found: ['#a', '#b'],
    },
    'a failure in a green fill, edge, text, icon or badge': {
      html: `${green('<h3>Payment failed</h3><p>Try another card if you have one.</p>', 'id="a"')}
        <div id="b" role="alert" style="border-left:4px solid #2a4;padding:8px">Die Datei konnte nicht gespeichert werden.</div>
        <label>Email <input></label> <small id="c" style="color:#15803d">Enter a valid address</small>
        <div id="d" class="toast" style="background:#222;color:#fff"><svg width="16" height="16" fill="#2c5"><circle r="8"/></svg>上传失败，请重试</div>
        <p>Build 12 <span id="e" style="background:#187a3c;color:#fff">Failed</span></p>`,
      found: [
        { target: '#a', says: 'error', looks: 'success', colour: '#f0fdf4', severity: 'high' },
        '#b',
        '#c',
        '#d',
        '#e',
      ],
    },
    'a success in red': {
      html: red('Your changes have been saved.', 'id="a"') + red('تم إرسال الطلب بنجاح', 'id="b"'),
      found: [{ target: '#a', says: 'success', severity: 'medium' }, '#b'],
    },
  },
  fine: {
    'colours that agree, and failures that are absent, supposed or counted': [
      red('Sign-in failed.'),
      green('Saved successfully.'),
      green('42 passed, 0 failed'),
      green('No errors were found.'),
      green('If the upload failed, send it again.'),
      green('Error handling'),
      green('<b>12</b><p>Failed jobs</p>'),
      green('<p style="color:#b91c1c">Incorrect password</p>'),
      red('The file was deleted successfully.'),
      red('The payment was not successful.'),
      '<button style="background:#187a3c;color:#fff">Try again</button>',
    ].join(''),
    'a page whose text is all green':
      '<div style="color:#080"><p>Boot<p>Disk ready<p>Network ready<p>Mount failed</div>',
  },
});
