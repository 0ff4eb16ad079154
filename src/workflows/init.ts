// The first files of a project: a config and, on request, the agent's skill and a CI job.
import { lstat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findConfigFile } from '../config/file.js';
import { UserError } from '../core/errors.js';
import { packageFile } from '../io/package.js';
import { wayFrom } from '../io/paths.js';
import { kindOfPath, readText } from '../io/read.js';
import { writeAtomic } from '../io/write.js';
import { configText, githubText, gitlabText } from './init/templates.js';
import { repositoryRoot } from './repository.js';

export interface InitOptions {
  /** Also write the skill file for coding agents: into this folder, or with `true` into `.claude/skills/uxray`. */
  skill?: boolean | string;
  /** Also write a CI job. */
  ci?: 'github' | 'gitlab';
  /** Replace files that exist. */
  force?: boolean;
  cwd?: string;
}

export interface InitResult {
  /** Paths are absolute. */
  files: { path: string; action: 'created' | 'replaced' | 'kept' }[];
  /** What is left to do by hand. */
  next: string[];
}

interface Planned {
  path: string;
  text: string;
  /** Not ours to replace, even by force. */
  isTheirs?: boolean;
}

const SKILL_FOLDER = '.claude/skills/uxray';
const SCHEMA = 'dist/schemas/config.schema.json';
const GITLAB_JOB = '.gitlab/uxray.yml';
const GITLAB_PIPELINE = '.gitlab-ci.yml';

/** The project's own copy of uxray, by a path that holds on every machine. */
async function localCopy(cwd: string): Promise<string | undefined> {
  for (const dir of [cwd, await repositoryRoot(cwd)]) {
    const path = join(dir, 'node_modules', 'uxray');
    if (await kindOfPath(path)) return wayFrom(cwd, path).replace(/^(?!\.\.)/, './');
  }
  return undefined;
}

async function configFile(cwd: string, copy: string | undefined): Promise<Planned> {
  // A second config beside the first would stop every command.
  const path = (await findConfigFile(cwd)) ?? join(cwd, 'uxray.config.yaml');
  const schema = copy ? `${copy}/${SCHEMA}` : pathToFileURL(packageFile(SCHEMA)).href;
  const json = { $schema: schema, version: 1, viewports: ['1280x800', '375x667'] };
  return { path, text: path.endsWith('.json') ? `${JSON.stringify(json, null, 2)}\n` : configText(schema) };
}

/** Hosts look for these at the repository's root only. */
async function ciFiles(ci: string, cwd: string): Promise<Planned[]> {
  const root = await repositoryRoot(cwd);
  const folder = wayFrom(root, cwd);
  if (ci === 'github') return [{ path: join(root, '.github/workflows/uxray.yml'), text: githubText(folder) }];
  if (ci === 'gitlab') {
    return [
      { path: join(root, GITLAB_JOB), text: gitlabText(folder) },
      { path: join(root, GITLAB_PIPELINE), text: `include:\n  - local: ${GITLAB_JOB}\n`, isTheirs: true },
    ];
  }
  throw new UserError('usage', { message: `--ci cannot be "${ci}".`, next: 'Use github or gitlab.' });
}

export async function init({ skill, ci, force = false, ...options }: InitOptions = {}): Promise<InitResult> {
  const cwd = resolve(options.cwd ?? '.');
  const copy = await localCopy(cwd);
  const planned = [
    await configFile(cwd, copy),
    ...(ci === undefined ? [] : await ciFiles(ci.toLowerCase(), cwd)),
  ];
  if (skill !== undefined && skill !== false) {
    const folder = skill === true || skill === '' ? SKILL_FOLDER : skill;
    planned.push({
      path: resolve(cwd, folder, 'SKILL.md'),
      text: await readText(packageFile('skill/SKILL.md')),
    });
  }

  const files: InitResult['files'] = [];
  const next: string[] = [];
  for (const { path, text, isTheirs } of planned) {
    const exists = await lstat(path).then(Boolean, () => false);
    const isKept = exists && (isTheirs || !force);
    if (!isKept) await writeAtomic(path, text);
    files.push({ path, action: isKept ? 'kept' : exists ? 'replaced' : 'created' });
    if (isKept && !isTheirs) next.push(`To replace ${wayFrom(cwd, path)}, add --force.`);
    if (isKept && isTheirs && !(await readText(path)).includes(GITLAB_JOB))
      next.push(`In ${GITLAB_PIPELINE}, add "- local: ${GITLAB_JOB}" under "include:".`);
  }
  if (ci) next.push('The CI job audits the folder "dist". Name your own pages there.');
  if (ci && !copy)
    next.push(
      `The CI job needs uxray among the project's devDependencies: see ${packageFile('docs/install.md')}.`,
    );
  next.push('Audit a page with "uxray audit http://localhost:3000".');
  return { files, next };
}
