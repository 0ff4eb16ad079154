// Builds dist/: one module per source file, and one script per in-page entry. Declarations come from tsc.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeFileSync } from 'atomically';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const sources = readdirSync(join(root, 'src'), { recursive: true })
  .map((file) => `src/${file.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.ts'));
const shared = { absWorkingDir: root, write: false, target: 'es2022' };

const results = await Promise.all([
  build({
    ...shared,
    entryPoints: sources.filter((file) => !file.includes('/in-page/')),
    outbase: 'src',
    outdir: 'dist',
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
]);

// Unchanged files are left alone, so a build can run beside tests that use dist/.
for (const { path, text } of results.flatMap((result) => result.outputFiles)) {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
  writeFileSync(path, text, { fsync: false, mode: text.startsWith('#!') ? 0o755 : 0o644 });
}
