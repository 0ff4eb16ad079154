// Small charts for the tests: written by hand in SVG, and drawn by the real libraries.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

export const [BLUE, GREEN, RED] = ['#2563eb', '#16a34a', '#dc2626'];
export const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr'];
export const ROLES = [
  'Senior software developer',
  'Integration specialist',
  'Junior technical author',
  'Regional sales director',
];
export const VALUES = [12, 25, 18, 30];

/** Values from 0 to 1 that jump about, and are the same in every run. */
export const noise = (count) => Array.from({ length: count }, (_, at) => ((at * at * 7919) % 1009) / 1009);

export const each = (items, draw) => items.map(draw).join('');
export const card = (title, body) => `<section><h2>${title}</h2>${body}</section>`;

export const barsIn = (colours, attrs = () => '') =>
  each(colours, (fill, series) =>
    each(VALUES, (value, at) => {
      const height = value * 5 - series * 20;
      return `<rect x="${70 + at * 80 + series * 18}" y="${200 - height}" width="16" height="${height}" fill="${fill}" ${attrs(series)}/>`;
    }),
  );

export function lineThrough(values, attrs = `stroke="${BLUE}" stroke-width="2"`) {
  const points = values.map(
    (value, at) => `${(50 + (330 * at) / values.length).toFixed(1)},${(200 - value * 150).toFixed(1)}`,
  );
  return `<polyline points="${points.join(' ')}" fill="none" ${attrs}/>`;
}

export const drawnLegend = (entries) =>
  each(
    Object.entries(entries),
    ([name, fill], at) =>
      `<rect x="${60 + at * 90}" y="6" width="10" height="10" fill="${fill}"/><text x="${76 + at * 90}" y="15">${name}</text>`,
  );

export const htmlLegend = (entries) =>
  `<p>${each(Object.entries(entries), ([name, fill]) => `<span><i style="display:inline-block;width:10px;height:10px;margin:0 6px;background:${fill}"></i>${name} </span>`)}</p>`;

/** A chart whose plot spans 50 to 390 across and 40 to 200 down. */
export function svgChart({
  id = 'c',
  x = MONTHS,
  y = ['$0', '$10', '$20', '$30', '$40'],
  slant = 0,
  marks = barsIn([BLUE]),
  width = 400,
  height = 240,
  more = '',
  attrs = '',
} = {}) {
  const grid = each(
    [0, 1, 2, 3, 4],
    (at) => `<line x1="50" x2="390" y1="${200 - at * 40}" y2="${200 - at * 40}" stroke="#ddd"/>`,
  );
  const down = each(y, (text, at) => `<text x="44" y="${204 - at * 40}" text-anchor="end">${text}</text>`);
  const across = each(
    x,
    (text, at) =>
      `<text transform="translate(${90 + at * 80} 216) rotate(${slant})" text-anchor="${slant ? 'end' : 'middle'}">${text}</text>`,
  );
  return `<svg id="${id}" width="${width}" viewBox="0 0 400 ${height}" font-size="12" ${attrs}>${grid}${marks}${down}${across}${more}</svg>`;
}

const modules = new URL('../../../node_modules/', import.meta.url);
const SCRIPTS = {
  chartJs2: 'chart.js-2/dist/Chart.min.js',
  echarts: 'echarts/dist/echarts.common.min.js',
  chartist: 'chartist/dist/index.umd.js',
  uPlot: 'uplot/dist/uPlot.iife.min.js',
};
const STYLES = { chartist: 'chartist/dist/index.css', uPlot: 'uplot/dist/uPlot.min.css' };

/** As apps ship it: with no global that leads to its charts. */
const bundledChartJs4 = () =>
  buildSync({
    stdin: {
      contents: "import Chart from 'chart.js/auto'; window.draw = (...args) => void new Chart(...args);",
      resolveDir: fileURLToPath(modules),
    },
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles[0].text;

const DRAW = {
  chartJs2: (id, config) => `Chart.defaults.global.animation.duration = 0; new Chart('${id}', ${config})`,
  chartJs4: (id, config) =>
    `{ const config = ${config}; draw('${id}', { ...config, options: { ...config.options, animation: false } }) }`,
  echarts: (id, option, renderer = 'canvas') =>
    `library.init(document.getElementById('${id}'), null, { renderer: '${renderer}' }).setOption({ animation: false, ...${option} })`,
  chartist: (id, args) => `new Chartist.BarChart('#${id}', ...${args})`,
  uPlot: (id, args) => `new uPlot(...${args}, document.getElementById('${id}'))`,
};

/**
 * A row in which a library draws a card for each of `charts`, by id. A chart is the library's own
 * configuration, or `{ config, title, after, renderer }`.
 */
export function drawnBy(library, charts) {
  const entries = Object.entries(charts).map(([id, chart]) => ({
    id,
    ...(chart.config ? chart : { config: chart }),
  }));
  const holder = (id) =>
    library.startsWith('chartJs')
      ? `<div style="width:400px"><canvas id="${id}" width="400" height="240"></canvas></div>`
      : `<div id="${id}" style="width:400px;min-height:240px;height:240px"></div>`;
  const read = (path) => readFileSync(new URL(path, modules), 'utf8');
  return {
    head: `<style>section{display:inline-block;vertical-align:top;margin:0 8px 60px}${STYLES[library] ? read(STYLES[library]) : ''}</style>`,
    html: `${each(entries, ({ id, title = id, after = '' }) => card(title, holder(id) + after))}
      <script src="/library.js"></script>
      <script>const library = window.echarts; delete window.echarts;
      ${each(entries, ({ id, config, renderer }) => `${DRAW[library](id, JSON.stringify(config), renderer)};`)}</script>`,
    routes: { '/library.js': SCRIPTS[library] ? read(SCRIPTS[library]) : bundledChartJs4() },
  };
}
