import { missingChartUnits } from '../../../src/checks/charts/missing-chart-units.js';
import { testCheck } from '../../support/check.js';
import { card, svgChart } from './support.js';

const bare = (options) => svgChart({ y: ['0', '10', '20', '30', '40'], ...options });

testCheck(missingChartUnits, {
  defects: {
    'money and time, in several languages': {
      html:
        card('Monthly revenue', `<p>Up 12% on last year</p>${bare({ id: 'en' })}`) +
        card('Antwortzeiten', bare({ id: 'de' })) +
        card('月別の売上', bare({ id: 'ja' })),
      found: [{ target: '#en', ticks: 5 }, '#de', '#ja'],
    },
  },
  fine: {
    'a unit in the ticks, the heading, a figure, a note or the title of the axis': [
      card('Revenue', svgChart()),
      card('Latency (ms)', bare()),
      card('Revenue', `<p>€38,200</p>${bare()}`),
      card('Umsatz', `${bare()}<p>Angaben in Mio. Euro</p>`),
      card('Weight', bare({ more: '<text transform="translate(14 120) rotate(-90)">kg</text>' })),
    ].join(''),
    'counts, which need none': card('Orders', bare()) + card('Number of price changes', bare()),
  },
});
