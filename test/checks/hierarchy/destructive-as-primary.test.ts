import { destructiveAsPrimary } from '../../../src/checks/hierarchy/destructive-as-primary.js';
import { button, groups } from '../../support/buttons.js';
import { testCheck } from '../../support/check.js';

testCheck(destructiveAsPrimary, {
  defects: {
    'in the brand colour, or red and louder than Save': {
      html: groups(
        button('line', 'Close') + button('blue', 'Delete workspace', 'id="a"'),
        button('blue', 'Konto löschen', 'id="b"'),
        button('', 'Save') + button('red', 'Delete project', 'id="c"'),
        `<div class="card"><p>Delete this file?</p>${button('line', 'Cancel')}${button('blue', 'Delete', 'id="d"')}</div>`,
      ),
      found: [
        { target: '#a', severity: 'high', fill: '#1d4ed8' },
        '#b',
        '#c',
        { target: '#d', severity: 'medium' },
      ],
    },
    'black, where black is the main style': {
      html: groups(button('line', '保存') + button('black', '删除账户', 'id="a"')),
      found: '#a',
    },
    'red and dwarfing the rest of the page': {
      html: groups(
        button('blue', 'Follow'),
        button('red', 'Cancel my plan', 'id="a" style="padding:24px 120px"'),
      ),
      found: '#a',
    },
  },
  fine: {
    'a red confirmation, a danger zone, and quiet or harmless deleting': groups(
      `<div class="card"><p>This cannot be undone.</p>${button('line', 'Cancel')}${button('red', 'Delete report')}</div>`,
      `<p>Danger zone</p>${button('red', 'Delete account')}`,
      button('blue', 'Save') + button('red', 'Delete'),
      button('line', 'Edit') + button('red', 'Delete'),
      button('grey', 'Delete') + button('black', 'Erase'),
      button('blue', 'Delete filters') + button('blue', 'Don’t delete') + button('blue', 'Remove background'),
      button('blue', 'Deleted items') + button('blue', 'Delete', 'disabled'),
      ['New', 'Copy', 'Move', 'Delete'].map((label) => button('blue', label)).join(''),
    ),
  },
});
