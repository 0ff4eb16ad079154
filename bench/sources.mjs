// Unpacks and serves the sources in unplanted.json. No install script of theirs is run.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveFolder } from '../dist/drivers/sites/static-server.js';

const readOwn = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

export const { sources: SOURCES } = JSON.parse(readOwn('unplanted.json'));

const HOSTED_FONTS = /https:\/\/fonts\.googleapis\.com\/css[^"')]*/g;
const FONT_WEIGHTS = [300, 400, 500, 600, 700];

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
const nameOf = (spec) => spec.slice(0, spec.lastIndexOf('@'));
const pageOf = (entry) => (typeof entry === 'string' ? { path: entry } : { path: entry.shell, ...entry });

function unpackNpm(spec, dir) {
  mkdirSync(dir, { recursive: true });
  const archive = run(dir, 'npm', 'pack', '--silent', '--ignore-scripts', spec).trim();
  run(dir, 'tar', 'xzf', archive, '--strip-components=1');
  rmSync(join(dir, archive));
}

function unpackDebian(specs, dir) {
  mkdirSync(dir, { recursive: true });
  run(dir, 'apt-get', 'download', ...specs);
  for (const archive of readdirSync(dir)) run(dir, 'dpkg', '-x', archive, '.');
}

/** Points a page and the style sheets beside it at the packages that stand in for CDNs. */
function localise(source, root) {
  const fonts = (source.with ?? []).map(nameOf).filter((name) => name.startsWith('@fontsource/'));
  const imports = fonts
    .flatMap((name) => FONT_WEIGHTS.map((weight) => `with/${name}/${weight}.css`))
    .filter((path) => existsSync(join(root, path)));
  writeFileSync(join(root, 'hosted-fonts.css'), imports.map((path) => `@import "/${path}";\n`).join(''));

  const edit = (text, replacements) =>
    Object.entries(replacements)
      .reduce((edited, [pattern, value]) => edited.replace(new RegExp(pattern, 'g'), value), text)
      .replace(HOSTED_FONTS, '/hosted-fonts.css');
  const read = (path) => readFileSync(join(root, path), 'utf8');

  for (const path of source.styleSheets ?? []) writeFileSync(join(root, path), edit(read(path), {}));
  for (const { path, shell, replace } of source.pages.map(pageOf)) {
    const html = shell
      ? readOwn(`shells/${shell}`).replace(/{{(.+?)}}/g, (_, part) => read(part))
      : read(path);
    writeFileSync(join(root, path), edit(html, { ...source.replace, ...replace }));
  }
}

/** Returns the source's web root. A source that is already in `folder` as listed is kept. */
export function install(source, folder) {
  const dir = join(folder, source.name);
  const root = join(dir, source.root ?? '.');
  const [stamp, listed] = [join(dir, '.installed'), JSON.stringify(source)];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === listed) return root;

  console.error(`Installing ${source.name}`);
  rmSync(dir, { recursive: true, force: true });
  if (source.npm) unpackNpm(source.npm, dir);
  else unpackDebian(source.debian, dir);
  for (const spec of source.with ?? []) unpackNpm(spec, join(root, 'with', nameOf(spec)));
  localise(source, root);
  writeFileSync(stamp, listed);
  return root;
}

/** Each source gets a host of its own, `<name>.localhost`, so that an address says where a page is from. */
export async function serve(sources, folder) {
  const roots = sources.map((source) => install(source, folder));
  const servers = await Promise.all(roots.map((root) => serveFolder(root, [root])));
  const urls = sources.flatMap(({ name, pages }, at) =>
    pages.map((entry) =>
      servers[at].addressOf(join(roots[at], pageOf(entry).path)).replace('127.0.0.1', `${name}.localhost`),
    ),
  );
  return { urls, close: () => Promise.all(servers.map((server) => server.close())) };
}

/** `http://tabler.localhost:4321/store.html` is `tabler/store.html`. */
export const pageNameOf = (url) => url.replace(/^\w+:\/\//, '').replace(/(\.localhost)?(:\d+)?\//, '/');
