// specifications/<task>/ui-verification/iteration-<N>/ and the files in it.

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '../../core/errors.js';
import { quote, slugOf } from '../../core/text.js';
import { decoded } from '../../core/url.js';

export const SPECIFICATIONS = 'specifications';
export const REFERENCE_FILE = 'figma-expected.png';
export const TRIPWIRE_DIR = 'pixel-gate';

export const EVIDENCE_FILES = {
  screenshot: 'actual.png',
  styles: 'computed-styles.json',
  aria: 'a11y-snapshot.yml',
} as const;

export const TRIPWIRE_FILES = {
  report: `${TRIPWIRE_DIR}/report.json`,
  exitCode: `${TRIPWIRE_DIR}/exit-code.txt`,
  diff: `${TRIPWIRE_DIR}/actual-diff.png`,
} as const;

/** The task of a capture that names none. It leaves out the host and the query, which vary between passes. */
export function taskOfPage(url: string): string {
  const { pathname, hash } = new URL(url);
  const path = pathname.replace(/(\/index)?\.html?$/i, '');
  const hashRoute = hash.match(/^#!?(\/[^?]*)/)?.[1] ?? '';
  return slugOf(decoded(path + hashRoute)) || 'home';
}

/** The folder that holds a task's reference and its iterations. */
export function verificationDir(cwd: string, task: string): string {
  // Windows drops trailing dots and spaces, so ".. " leads upwards too.
  if (/^[.\s]*$|[/\\:\p{Cc}]/u.test(task)) {
    throw new UserError('invalid-task', {
      message: `The task id ${quote(task)} cannot name a folder in ${SPECIFICATIONS}/.`,
      next: 'Use an id without slashes or colons, such as shop-12, or name any folder with --out.',
    });
  }
  return join(cwd, SPECIFICATIONS, task, 'ui-verification');
}

export const iterationDir = (verification: string, iteration: number): string =>
  join(verification, `iteration-${iteration}`);

/** The number after the highest in use. A last folder that a blocked pass left empty is not in use. */
export async function nextIteration(verification: string): Promise<number> {
  const list = (dir: string) => readdir(dir).catch(() => undefined);
  const names = (await list(verification)) ?? [];
  const last = Math.max(0, ...names.map((name) => Number(name.match(/^iteration-(\d{1,9})$/)?.[1] ?? 0)));
  const held = last > 0 ? await list(iterationDir(verification, last)) : undefined;
  return held?.every((name) => name === REFERENCE_FILE) ? last : last + 1;
}
