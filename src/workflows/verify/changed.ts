// Whether a commit touched the files that make up the UI. Git does the matching.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { UserError } from '../../core/errors.js';
import { quote } from '../../core/text.js';

const GIT = { timeout: 30_000, maxBuffer: 2 ** 28 };

/** Git's globs lack `{a,b}`. */
function withoutBraces(glob: string): string[] {
  const [, before, choices, after] = glob.match(/^(.*?)\{([^{}]*,[^{}]*)\}(.*)$/s) ?? [];
  return choices?.split(',').flatMap((choice) => withoutBraces(`${before}${choice}${after}`)) ?? [glob];
}

/** As in .gitignore, a pattern with no slash in it matches at any depth, and a folder stands for all it holds. */
function pathspecsOf(glob: string): string[] {
  const magic = glob.startsWith('!') ? ':(top,glob,exclude)' : ':(top,glob)';
  return withoutBraces(glob.replace(/^!|\/+$/g, '')).flatMap((pattern) => {
    const path = pattern.includes('/') ? pattern.replace(/^\.?\//, '') : `**/${pattern}`;
    return [`${magic}${path}`, `${magic}${path}/**`];
  });
}

export async function touchesAny(
  globs: readonly string[],
  commit: string | undefined,
  cwd: string,
): Promise<boolean> {
  // A merge counts with what it brings to any parent, and a commit without one with all its files.
  const flags = ['-r', '-m', '--root', '--no-commit-id', '--name-only', '--end-of-options'];
  const args = ['diff-tree', ...flags, commit ?? 'HEAD', '--', ...globs.flatMap(pathspecsOf)];
  const { stdout } = await promisify(execFile)('git', args, { ...GIT, cwd }).catch((cause) => {
    throw new UserError('unknown-commit', {
      message: `--changed needs the files of the commit ${quote(commit ?? 'HEAD')}, and git cannot list them.`,
      next: 'Run in a git repository that has this commit, or leave --changed out.',
      cause,
    });
  });
  return stdout !== '';
}
