// Lints with actionlint: the repository's workflows, those that `uxray init` writes, and those in the docs.
// Needs dist/. ACTIONLINT names the program when it is not on PATH; shellcheck is used when it is.
import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse, stringify } from 'yaml';
import { githubText } from '../dist/workflows/init/templates.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (...parts) => readFileSync(join(root, ...parts), 'utf8');
const filesIn = (folder, ending) => readdirSync(join(root, folder)).filter((name) => ending.test(name));
const jobOf = (steps) => ({ 'runs-on': 'ubuntu-latest', steps });

/** Whole workflows, and lists of steps, which are put into one. Each is named after its page and line. */
function inDocs(page) {
  const text = read(page);
  return [...text.matchAll(/^```ya?ml\n([\s\S]*?)^```/gm)].flatMap(({ 1: block, index }) => {
    const name = `${page.replaceAll('/', '-')}-${text.slice(0, index).split('\n').length}.yml`;
    if (/^jobs:/m.test(block)) return [[name, block]];
    if (!/^- /.test(block) || !/^[- ] (uses|run):/m.test(block)) return [];
    return [[name, stringify({ on: 'push', jobs: { example: jobOf(parse(block)) } })]];
  });
}

/** actionlint does not look into an action's steps, so they are linted as those of a workflow with its inputs. */
function actionAsWorkflow() {
  const { inputs, runs } = parse(read('action.yml'));
  const typed = Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: 'string' }]));
  return stringify({ on: { workflow_call: { inputs: typed } }, jobs: { action: jobOf(runs.steps) } });
}

const workflows = [
  ...filesIn('.github/workflows', /\.ya?ml$/).map((name) => [name, read('.github/workflows', name)]),
  ['init.yml', githubText('')],
  ['init-in-a-folder.yml', githubText('apps/web')],
  ['action-steps.yml', actionAsWorkflow()],
  ...['README.md', ...filesIn('docs', /\.md$/).map((name) => `docs/${name}`)].flatMap(inDocs),
];

const dir = mkdtempSync(join(tmpdir(), 'uxray-workflows-'));
try {
  for (const folder of ['.git', '.github/workflows', 'uxray'])
    mkdirSync(join(dir, folder), { recursive: true });
  // As a local action, ours has its inputs and outputs checked wherever it is used.
  copyFileSync(join(root, 'action.yml'), join(dir, 'uxray/action.yml'));
  for (const [name, text] of workflows)
    writeFileSync(
      join(dir, '.github/workflows', name),
      text.replace(/uses: \S+\/uxray@\S+/g, 'uses: ./uxray'),
    );
  const { status, error } = spawnSync(process.env.ACTIONLINT ?? 'actionlint', [], {
    cwd: dir,
    stdio: 'inherit',
  });
  if (error)
    console.error(`Cannot run actionlint (${error.code}). Put it on PATH, or name it in ACTIONLINT.`);
  else if (status === 0) console.log(`${workflows.length} workflows pass actionlint.`);
  process.exitCode = status ?? 1;
} finally {
  rmSync(dir, { recursive: true, force: true });
}
