// Measures the processor time for the diff of two snapshots of growing size. Run `npm run build`, then `node bench/diff-speed.mjs`.
import { compareSnapshots, explain } from '../dist/diff/explain.js';
import { pageOf } from '../dist/facts/page.js';

const ROW_PX = 20;

/** A page with one row, of two nodes, for each text. */
function listOf(texts) {
  const area = { x: 0, y: 0, w: 800, h: texts.length * ROW_PX };
  const nodes = ['html', 'body', 'ul'].map((tag, index) => ({ parent: index - 1, tag, box: area, style: 0 }));
  for (const [row, text] of texts.entries()) {
    const box = { ...area, y: row * ROW_PX, h: ROW_PX };
    nodes.push({ parent: 2, tag: 'li', box, style: 0 }, { parent: nodes.length, tag: '#text', text, box });
  }
  return pageOf({
    viewport: { width: 800, height: 600 },
    area,
    scroll: { x: 0, y: 0 },
    url: '',
    nodes,
    styles: [{}],
  });
}

const numbered = (rows, word = 'Row') => Array.from({ length: rows }, (_, row) => `${word} ${row}`);
const identical = (rows) => Array(rows).fill('Row');
const CASES = {
  'one row added': (rows) => [numbered(rows), ['New', ...numbered(rows)]],
  'identical rows, one added': (rows) => [identical(rows), identical(rows).toSpliced(rows / 2, 0, 'New')],
  reversed: (rows) => [numbered(rows), numbered(rows).reverse()],
  'every text changed': (rows) => [numbered(rows), numbered(rows, 'Line')],
};

for (const [name, textsOf] of Object.entries(CASES)) {
  const times = [5_000, 10_000, 20_000].map((rows) => {
    const [before, after] = textsOf(rows).map(listOf);
    const start = process.cpuUsage();
    explain(compareSnapshots(before, after, 'medium'), () => null);
    return `${2 * rows} nodes: ${Math.round(process.cpuUsage(start).user / 1000)} ms`;
  });
  console.log(name.padEnd(28), times.join(', '));
}
