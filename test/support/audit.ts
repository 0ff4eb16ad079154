import { join } from 'node:path';
import { readImage } from '../../src/io/image.js';
import { audit } from '../../src/workflows/audit.js';
import { browsers } from './browser.js';
import { tempDir } from './files.js';

/** Audits at one small viewport unless told otherwise, into a folder that lasts as long as the test. */
export function auditNow(targets, options = {}) {
  const isLaunchedAlike = ['browser', 'connect', 'env', 'localOnly'].every((name) => !(name in options));
  return audit(targets, {
    cwd: tempDir(),
    browsers: isLaunchedAlike ? browsers : undefined,
    viewports: ['800x600'],
    ...options,
  });
}

export const stepAt = (result, path) => result.run.steps.find(({ route }) => route === path);

/** The findings with an occurrence on the page at `path`, each with `at`, the first such occurrence. */
export function findingsAt(result, path) {
  const { url } = stepAt(result, path);
  return result.findings
    .map((finding) => ({ ...finding, at: finding.occurrences.find((occurrence) => occurrence.url === url) }))
    .filter(({ at }) => at);
}

export const idsAt = (result, path) =>
  findingsAt(result, path)
    .map(({ checkId }) => checkId)
    .sort();

/** A function from a point to the colour there, as `#rrggbb`, with the picture's size as its properties. */
export async function pictureOf(result, path) {
  const { width, height, data } = await readImage(join(result.runDir, path));
  const colourAt = (x, y) => {
    const start = (Math.floor(y) * width + Math.floor(x)) * 4;
    return `#${Buffer.from(data.subarray(start, start + 3)).toString('hex')}`;
  };
  return Object.assign(colourAt, { width, height });
}

/** A plain picture of one colour. */
export const svg = (colour, width = 100, height = 100) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="${colour}"/></svg>`;

/** A route that answers after `ms`. */
export const slowly =
  (ms, body, type = 'text/plain') =>
  (_request, response) =>
    setTimeout(() => response.writeHead(200, { 'content-type': type }).end(body), ms);
