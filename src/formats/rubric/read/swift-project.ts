// Whether Liquid Glass applies to the project around a run, and what the project excepts from it.
import { dirname, join } from 'node:path';
import { isFile, readText } from '../../../io/read.js';
import type { Artifacts } from '../artifacts.js';
import { type Note, namesIn, whyUnread } from './files.js';

const FIRST_GLASS_VERSION = 26;
const MANIFEST = 'Package.swift';
const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g;
const PLATFORM = /\.(?:iOS|macOS)\s*\(\s*(?:"|\.v)(\d+)/g;
const EXCEPTIONS_FILE = /(?:^|[-_. ])(?:hig|glass)[-_. ]exceptions?\.(?:md|txt)$/i;

export function targetsLiquidGlass(manifest: string): boolean {
  const code = manifest.replace(STRING_OR_COMMENT, '$1');
  return [...code.matchAll(PLATFORM)].some(([, version]) => Number(version) >= FIRST_GLASS_VERSION);
}

/** `dir` and the folders above it, up to the first that holds a manifest. */
async function foldersUpToManifest(dir: string): Promise<[string, ...string[]] | undefined> {
  if (await isFile(join(dir, MANIFEST))) return [dir];
  const above = dirname(dir) === dir ? undefined : await foldersUpToManifest(dirname(dir));
  return above && [...above, dir];
}

async function exceptionsFilesIn(dir: string): Promise<string[]> {
  const names = await namesIn(dir).catch(() => []);
  return names.filter((name) => EXCEPTIONS_FILE.test(name)).map((name) => join(dir, name));
}

/** Looks upward from the run, or from `cwd` for a run that is kept outside its project. */
export async function readSwiftProject(
  runDir: string,
  cwd: string,
  note: Note,
): Promise<Artifacts['liquidGlass']> {
  const folders = (await foldersUpToManifest(runDir)) ?? (await foldersUpToManifest(cwd));
  if (!folders) {
    note(
      'liquid-glass-conformance: skipped — Package.swift not found (web-only project or non-Swift target)',
    );
    return undefined;
  }
  const read = (path: string) =>
    readText(path).catch((error) => {
      note(`liquid-glass-conformance: skipped file ${path} — ${whyUnread(error)}`);
      return undefined;
    });

  const manifest = await read(join(folders[0], MANIFEST));
  if (manifest === undefined) return undefined;
  if (!targetsLiquidGlass(manifest)) {
    note('liquid-glass-conformance: skipped (platform target < 26)');
    return undefined;
  }
  const files = await Promise.all(folders.flatMap((dir) => [dir, join(dir, 'docs')]).map(exceptionsFilesIn));
  return { exceptions: (await Promise.all(files.flat().map(read))).join('\n') };
}
