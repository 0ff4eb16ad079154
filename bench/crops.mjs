// Contact sheets of a run's findings, for judging each one by eye.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sharp from 'sharp';
import { pageNameOf } from './sources.mjs';

const [COLUMNS, ROWS] = [3, 4];
const CROP = { width: 520, height: 300 };
const CAPTION_PX = 40;
const GAP_PX = 8;
const CONTEXT_PX = 50;
/** Small faults are enlarged by up to this much. */
const MAX_ZOOM = 1.5;
/** A taller box is shown from its top, since shrinking it further would leave nothing to read. */
const MAX_SHOWN_HEIGHT_PX = 900;
const CELL = { width: CROP.width + GAP_PX, height: CROP.height + CAPTION_PX + GAP_PX };

const escapeXml = (text) => text.replace(/[<>&]/g, (char) => `&#${char.charCodeAt(0)};`);
const svg = ({ width, height }, body) =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${body}</svg>`);

/** The start and length of a window around a span, kept inside the picture. */
function windowOf(start, length, least, limit) {
  const size = Math.round(Math.min(Math.max(length + 2 * CONTEXT_PX, least), limit));
  return [Math.round(Math.max(0, Math.min(start + length / 2 - size / 2, limit - size))), size];
}

async function cropOf(runDir, { screenshot, box }) {
  const image = sharp(join(runDir, screenshot), { limitInputPixels: false });
  const whole = await image.metadata();
  const { x, y, w, h } = box ?? { x: 0, y: 0, w: whole.width, h: whole.height };
  const [left, width] = windowOf(x, w, CROP.width / MAX_ZOOM, whole.width);
  const [top, height] = windowOf(y, Math.min(h, MAX_SHOWN_HEIGHT_PX), CROP.height / MAX_ZOOM, whole.height);
  const zoom = Math.min(CROP.width / width, CROP.height / height, MAX_ZOOM);
  const size = { width: Math.ceil(width * zoom), height: Math.ceil(height * zoom) };
  // The outline stands off from the box, so that it hides no edge.
  const outline = `<rect x="${(x - left) * zoom - 3}" y="${(y - top) * zoom - 3}" width="${w * zoom + 6}"
    height="${h * zoom + 6}" fill="none" stroke="#f0f" stroke-width="2"/>`;
  return image
    .extract({ left, top, width, height })
    .resize({ ...size, fit: 'fill' })
    .composite(box ? [{ input: svg(size, outline) }] : [])
    .png({ compressionLevel: 1 })
    .toBuffer();
}

function captionOf(number, { checkId, occurrences }) {
  const [{ url, viewport }] = occurrences;
  return svg(
    { width: CROP.width, height: CAPTION_PX },
    `<g font-family="sans-serif" font-size="14" fill="#fff">
      <text x="2" y="16" font-weight="bold">${number}. ${escapeXml(checkId)} ×${occurrences.length}</text>
      <text x="2" y="34">${escapeXml(`${viewport} ${pageNameOf(url)}`)}</text></g>`,
  );
}

/** Shows each finding's worst occurrence, numbered from 1. Returns the paths of the sheets. */
export async function writeSheets(runDir, findings, outDir) {
  mkdirSync(outDir, { recursive: true });
  const paths = [];
  for (let first = 0; first < findings.length; first += COLUMNS * ROWS) {
    const batch = findings.slice(first, first + COLUMNS * ROWS);
    const layers = [];
    for (const [at, finding] of batch.entries()) {
      const [left, top] = [(at % COLUMNS) * CELL.width, Math.floor(at / COLUMNS) * CELL.height];
      const [worst] = finding.occurrences;
      layers.push({ input: captionOf(first + at + 1, finding), left, top });
      if (worst.screenshot) layers.push({ input: await cropOf(runDir, worst), left, top: top + CAPTION_PX });
    }
    const size = { width: COLUMNS * CELL.width, height: Math.ceil(batch.length / COLUMNS) * CELL.height };
    const path = join(outDir, `sheet-${paths.length + 1}.png`);
    await sharp({ create: { ...size, channels: 3, background: '#444' } })
      .composite(layers)
      .toFile(path);
    paths.push(path);
  }
  return paths;
}

/** The key to the sheets. */
export function listFindings(findings) {
  return findings
    .map(({ checkId, severity, summary, occurrences }, at) => {
      const [{ url, viewport, selector }] = occurrences;
      const heading = `${at + 1}. ${checkId} (${severity}) ×${occurrences.length} ${pageNameOf(url)} ${viewport}`;
      return `${heading}\n   ${selector}\n   ${summary}`;
    })
    .join('\n');
}

/** The first finding of each check, and then others up to `size`, in the order of their fingerprints, which are hashes. */
function sampleOf(findings, size) {
  const shuffled = findings.toSorted((a, b) => a.fingerprint.localeCompare(b.fingerprint));
  const firsts = shuffled.filter((one) => one === shuffled.find(({ checkId }) => checkId === one.checkId));
  return [...new Set([...firsts, ...shuffled])].slice(0, Math.max(size, firsts.length));
}

async function main() {
  const several = { type: 'string', multiple: true };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      check: several,
      category: several,
      source: several,
      sample: { type: 'string' },
      out: { type: 'string' },
    },
  });
  const [runDir] = positionals;
  if (!runDir) {
    console.error(
      'Usage: node bench/crops.mjs RUN [--check ID]... [--category NAME]... [--source NAME]... [--sample N] [--out DIR]',
    );
    process.exit(1);
  }
  const isWanted = ({ checkId, category }) =>
    values.check || values.category
      ? values.check?.includes(checkId) || values.category?.includes(category)
      : category !== 'console' && category !== 'accessibility';
  const [, ...lines] = readFileSync(join(runDir, 'findings.jsonl'), 'utf8').trim().split('\n');
  const wanted = lines
    .map((line) => JSON.parse(line))
    .filter((finding) => isWanted(finding) && (values.source?.includes(finding.source) ?? true));
  const findings = (values.sample ? sampleOf(wanted, Number(values.sample)) : wanted).sort((a, b) =>
    a.checkId.localeCompare(b.checkId),
  );
  console.log(listFindings(findings) || 'No findings.');
  console.log((await writeSheets(runDir, findings, values.out ?? join(runDir, 'crops'))).join('\n'));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await main();
