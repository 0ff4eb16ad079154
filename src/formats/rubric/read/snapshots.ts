// The three kinds of file in ax-snapshots/.
import { join } from 'node:path';
import { codeOf, messageOf } from '../../../core/errors.js';
import { plural } from '../../../core/text.js';
import { isRecord, parseJson } from '../../../io/json.js';
import { readText } from '../../../io/read.js';
import { parseYaml } from '../../../io/yaml.js';
import type { Artifacts, LegacyFrame } from '../artifacts.js';
import { toViolations } from './axe.js';
import { type Note, namesIn, textIn, whyUnread } from './files.js';
import { toTree } from './tree.js';

const FOLDER = 'ax-snapshots';

const isAxeFile = (name: string) => /^axe-.*\.json$/is.test(name);
const isModifiersFile = (name: string) => /^glass-modifiers-.*\.json$/is.test(name);
const isTreeFile = (name: string) =>
  /\.(?:json|ya?ml)$/i.test(name) && !isAxeFile(name) && !isModifiersFile(name);

function toLegacyFrames(data: unknown, path: string): LegacyFrame[] {
  if (!isRecord(data)) throw new Error('JSON parse error: expected an object');
  const listed = (locators: unknown, effect: LegacyFrame['effect']) =>
    [locators].flat().flatMap((item) => {
      const locator = textIn(item);
      return locator ? [{ path, locator, effect }] : [];
    });
  return [...listed(data.legacy_material_frames, 'material'), ...listed(data.blur_modifier_frames, 'blur')];
}

async function listFolder(runDir: string, note: Note): Promise<string[]> {
  try {
    return await namesIn(join(runDir, FOLDER));
  } catch (error) {
    const isAbsent = ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '');
    note(`axe-violations: skipped — ${isAbsent ? 'no ax-snapshots directory found' : messageOf(error)}`);
    return [];
  }
}

export async function readSnapshots(
  runDir: string,
  note: Note,
): Promise<Pick<Artifacts, 'axe' | 'trees' | 'legacyFrames'>> {
  const names = await listFolder(runDir, note);
  if (!names.some(isAxeFile)) note('WARNING: no axe results (ax-snapshots/axe-*.json) in run-dir');
  if (!names.some(isTreeFile))
    note('WARNING: no accessibility trees (ax-snapshots/*.yaml, *.json) in run-dir');

  /** A file that cannot be read costs only itself, and a note under the name of `check`. */
  async function readEach<T>(
    check: string,
    isWanted: (name: string) => boolean,
    convert: (data: unknown, path: string, name: string) => T[],
  ): Promise<T[]> {
    const items: T[][] = [];
    for (const name of names.filter(isWanted)) {
      try {
        const text = await readText(join(runDir, FOLDER, name));
        const data = /\.json$/i.test(name) ? parseJson(text, name) : parseYaml(text, name).value;
        items.push(convert(data, `${FOLDER}/${name}`, name));
      } catch (error) {
        note(`${check}: skipped file ${name} — ${whyUnread(error)}`);
      }
    }
    return items.flat();
  }

  return {
    trees: await readEach('ax-snapshots', isTreeFile, (data, path) => {
      if (typeof data !== 'object' || data === null) throw new Error('it holds no accessibility tree');
      return [toTree(data, path)];
    }),
    axe: await readEach('axe-violations', isAxeFile, (data, path, name) => {
      const { violations, unusable } = toViolations(data, path);
      if (unusable > 0) {
        note(
          `axe-violations: skipped ${plural(unusable, 'entry', 'entries')} of ${name} — no rule id or target`,
        );
      }
      return violations;
    }),
    legacyFrames: await readEach('liquid-glass-conformance', isModifiersFile, (data, path, name) => {
      const frames = toLegacyFrames(data, path);
      if (frames.length === 0 && isRecord(data) && data.status === 'stub') {
        note(`liquid-glass-conformance: ${name} is a stub and proves nothing`);
      }
      return frames;
    }),
  };
}
