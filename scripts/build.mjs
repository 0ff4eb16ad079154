// Builds dist/: one module per source file for the library, the command in a few chunks, one script per in-page
// entry, and the HTML report's page. Declarations come from tsc.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeFileSync } from 'atomically';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const sources = readdirSync(join(root, 'src'), { recursive: true })
  .map((file) => `src/${file.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.ts'));
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
// Between them these are 300 files, which nearly every command loads. They go into its chunks.
const BUNDLED = ['zod', 'culori', 'css-select'];

function licenceOf(folder) {
  const name = readdirSync(join(root, folder)).find((file) => /^licen[cs]e/i.test(file));
  if (name)
    return readFileSync(join(root, folder, name), 'utf8')
      .replaceAll('\r', '')
      .trim();
  const { license, author } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
  return `${license}, by ${author?.name ?? author}`;
}

const shared = { absWorkingDir: root, write: false, target: 'es2022' };

const results = await Promise.all([
  build({
    ...shared,
    entryPoints: sources.filter((file) => !/\/in-page\/|\/html\/client\/|^src\/cli\//.test(file)),
    outbase: 'src',
    outdir: 'dist',
    format: 'esm',
  }),
  // Node takes a second to load the modules one by one. Chunks lie as deep as io/package.js, to find the root.
  build({
    ...shared,
    entryPoints: { 'cli/main': 'src/cli/main.ts' },
    chunkNames: 'chunks/[name]-[hash]',
    outdir: 'dist',
    bundle: true,
    splitting: true,
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    metafile: true,
    platform: 'node',
    format: 'esm',
  }),
  build({
    ...shared,
    entryPoints: sources.filter((file) => file.endsWith('.entry.ts')),
    entryNames: '[name]',
    outdir: 'dist/in-page',
    bundle: true,
    format: 'iife',
  }),
  build({
    ...shared,
    entryPoints: ['src/report/html/client/main.tsx', 'src/report/html/client/styles/index.css'],
    entryNames: 'client',
    outdir: 'dist/report/html',
    bundle: true,
    minify: true,
    format: 'iife',
    // Nested style rules are flattened for browsers a few years old.
    target: ['es2022', 'chrome111', 'firefox115', 'safari16.4'],
    banner: { js: `/*! Includes Preact. ${licenceOf('node_modules/preact')} */` },
  }),
]);

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
const bundled = new Set(inputs.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
const licences = {
  path: join(root, 'dist/chunks/LICENSES.txt'),
  text: Array.from(
    bundled,
    (folder) => `${folder.replace(/.*node_modules\//, '')}\n\n${licenceOf(folder)}\n`,
  ).join('\n\n'),
};

const files = [...results.flatMap((result) => result.outputFiles), licences];
// Unchanged files are left alone, so a build can run beside tests that use dist/.
for (const { path, text } of files) {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
  writeFileSync(path, text, { fsync: false, mode: text.startsWith('#!') ? 0o755 : 0o644 });
}

// What a moved or deleted source left behind would be packed, and would hide a script's broken import.
const built = new Set(files.map(({ path }) => path));
for (const name of readdirSync(join(root, 'dist'), { recursive: true })) {
  const path = join(root, 'dist', name);
  const source = `src/${name.replaceAll('\\', '/').replace(/\.d\.ts$/, '')}`;
  const isStale = path.endsWith('.d.ts')
    ? !['.ts', '.tsx'].some((ending) => existsSync(join(root, source + ending)))
    : path.endsWith('.js') && !built.has(path);
  if (isStale) rmSync(path, { force: true });
}
