import { competingPrimaries } from '../../../src/checks/hierarchy/competing-primaries.js';
import { button, COMPONENT, groups } from '../../support/buttons.js';
import { testCheck } from '../../support/check.js';

const blue = (...labels) => labels.map((label) => button('blue', label)).join('');

testCheck(competingPrimaries, {
  defects: {
    'three ways forward in different colours, and a side matter as loud as the rest': {
      html: groups(
        `<div id="a">${blue('Save', 'Publish')}${button('blue', 'Send now', 'style="background:#15803d"')}</div>`,
        `<div id="b">${blue('New customer', 'Import', 'Export')}</div>`,
      ),
      found: [{ target: '#a', buttons: 3 }, '#b'],
    },
    'three alike, Save and Cancel alike, twins, and a stack': {
      html: groups(
        `<div id="a">${blue('Export', 'Archive', 'Publish')}${button('line', 'Close')}</div>`,
        `<div id="b">${blue('Enregistrer', 'Annuler')}</div>`,
        `<div id="c"><a class="b blue" href="/a">Next step</a><a class="b blue" href="/b">Next step</a></div>`,
        `<div id="d" style="display:grid;width:300px">${blue('Buy now', 'Add to cart', 'Compare')}</div>`,
      ),
      found: [{ target: '#a', buttons: 3, fill: '#1d4ed8' }, { target: '#b', buttons: 2 }, '#c', '#d'],
    },
    'black web components': {
      html: `${COMPONENT}<p id="a"><x-button fill="#111">저장</x-button><x-button fill="#111">취소</x-button></p>`,
      found: '#a',
    },
  },
  fine: {
    'one for each card or column, and one lead in a group': groups(
      `<div style="display:flex">${['Basic', 'Team', 'Firm'].map((plan) => `<div class="card"><h3>${plan}</h3>${blue('Buy')}</div>`).join('')}</div>`,
      `<table><tr><td>${blue('Subscribe')}<td>${blue('Subscribe')}</table>`,
      `<div>${blue('Start upload')}</div><div style="text-align:end">${blue('Start')}</div>`,
      blue('Save') + button('grey', 'Cancel') + button('grey', 'Preview'),
    ),
    'sets of equals': groups(
      `<div role="toolbar">${blue('Save', 'Print', 'Share')}</div>`,
      `<div style="display:flex">${['Save', 'Send', 'Print'].map((label) => button('blue', label, 'style="margin:0"')).join('')}</div>`,
      blue('Previous', '1', '2', 'Next'),
      blue('Continue with Mail', 'Continue with Passkey'),
      blue('Ferns', 'Palms', 'Cacti'),
      blue('Primary', 'Large', 'Submit'),
    ),
  },
});
