// A finished run, written for people or for a CI system. It runs no check.
import { extname, resolve } from 'node:path';
import { UserError } from '../core/errors.js';
import type { StoredResult } from '../core/evaluation.js';
import { closest } from '../core/text.js';
import { wayFrom } from '../io/paths.js';
import { writeAtomic } from '../io/write.js';
import { renderGitlab } from '../report/formats/gitlab.js';
import { renderJunit } from '../report/formats/junit.js';
import { renderMarkdown } from '../report/formats/markdown.js';
import { renderSarif } from '../report/formats/sarif.js';
import { sourcesIn } from '../report/formats/sources.js';
import { pagesDirOf } from '../report/places.js';
import { ownFiles } from '../store/ledger.js';
import { readRepository } from './repository.js';
import { locateRun, readResult } from './run/stored-result.js';

const REPORT_FORMATS = ['html', 'markdown', 'sarif', 'junit', 'gitlab'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ReportOptions {
  /** The default follows the ending of `out`, and is `html` otherwise. */
  format?: ReportFormat;
  /** The file to write. Without it, HTML goes to the run's `report.html` and other formats are only returned. */
  out?: string;
  /** For HTML: pictures inside the file, or as files beside it. */
  images?: 'inline' | 'beside';
  /** For SARIF: uploads of one category replace each other. The default is `uxray`. */
  category?: string;
  cwd?: string;
}

export interface Report {
  format: ReportFormat;
  runId: string;
  /** Absolute. */
  runDir: string;
  /** The file that was written. Absolute. */
  path?: string;
  /** The report itself, unless it is HTML. */
  text?: string;
}

const FORMAT_OF_ENDING: Record<string, ReportFormat> = {
  '.md': 'markdown',
  '.sarif': 'sarif',
  '.xml': 'junit',
};

const usage = (message: string, next: string) => new UserError('usage', { message, next });

function choice<T extends string>(flag: string, typed: string, choices: readonly T[]): T {
  const word = typed.trim().toLowerCase();
  const chosen = choices.find((name) => name === word);
  if (chosen) return chosen;
  const nearest = closest(word, choices);
  throw usage(
    `${flag} cannot be "${typed}".`,
    nearest ? `Did you mean "${nearest}"?` : `Use one of: ${choices.join(', ')}.`,
  );
}

function formatOf({ format, out, images, category }: ReportOptions): ReportFormat {
  const ending = extname(out ?? '').toLowerCase();
  if (format === undefined && ending === '.json')
    throw usage(`Two formats could be meant by ${out}.`, 'Add --format sarif or --format gitlab.');
  const chosen = choice('--format', format ?? FORMAT_OF_ENDING[ending] ?? 'html', REPORT_FORMATS);
  if (out?.trim() === '') throw usage('--out is empty.', 'Name a file. Is a variable unset?');
  if (images !== undefined && chosen !== 'html')
    throw usage('Only the HTML report has images.', 'Leave out --images.');
  if (category !== undefined && (chosen !== 'sarif' || !category.trim()))
    throw usage('--category takes a name, and is for SARIF only.', 'Write "--format sarif --category shop".');
  return chosen;
}

async function render(
  format: Exclude<ReportFormat, 'html'>,
  result: StoredResult,
  cwd: string,
  category = 'uxray',
): Promise<string> {
  const pagesDir = pagesDirOf(result.run.steps, cwd);
  if (format === 'markdown') return renderMarkdown(result, { pagesDir });
  if (format === 'junit') return renderJunit(result, { pagesDir });
  const sources = sourcesIn(await readRepository(cwd, result.runDir), result.run);
  return format === 'sarif'
    ? renderSarif(result, { sources, pagesDir, category })
    : renderGitlab(result, { sources, pagesDir });
}

async function refuseEvidence(runDir: string, out: string, format: ReportFormat): Promise<void> {
  const inside = wayFrom(runDir, out);
  if (format === 'html' && inside === 'report.html') return;
  if (!(await ownFiles(runDir)).has(inside)) return;
  throw new UserError('file-in-the-way', {
    message: `${out} is a part of the run.`,
    next: 'Choose another name with --out.',
  });
}

/** `run` is a run's folder or id. The default is the newest. */
export async function report(run?: string, options: ReportOptions = {}): Promise<Report> {
  const format = formatOf(options);
  const images =
    options.images === undefined
      ? undefined
      : choice('--images', options.images, ['inline', 'beside'] as const);
  const cwd = resolve(options.cwd ?? '.');
  const runDir = await locateRun(cwd, run);
  const result = await readResult(runDir);
  const about = { format, runId: result.run.id, runDir };
  const out = options.out && resolve(cwd, options.out);
  if (out) await refuseEvidence(runDir, out, format);

  if (format === 'html') {
    const { writeHtmlReport } = await import('./report/html.js');
    return { ...about, path: await writeHtmlReport(runDir, { images, out }) };
  }
  const text = await render(format, result, cwd, options.category);
  if (out) await writeAtomic(out, text);
  return { ...about, ...(out && { path: out }), text };
}
