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
const preactLicence = readFileSync(join(root, 'node_modules/preact/LICENSE'), 'utf8').replaceAll('\r', '');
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
    packages: 'external',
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
    banner: { js: `/*! Includes Preact. ${preactLicence.trim()} */` },
  }),
]);

const files = results.flatMap((result) => result.outputFiles);
// Unchanged files are left alone, so a build can run beside tests that use dist/.
for (const { path, text } of files) {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
  writeFileSync(path, text, { fsync: false, mode: text.startsWith('#!') ? 0o755 : 0o644 });
}

// What a moved or deleted source left behind would be packed, and would hide a script's broken import.
const built = new Set(files.map(({ path }) => path));
for (const name of readdirSync(join(root, 'dist'), { recursive: true })) {
  const path = join(root, 'dist', name);
  if (path.endsWith('.js') && !built.has(path)) rmSync(path, { force: true });
}
