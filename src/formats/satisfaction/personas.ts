// Which personas there are: the standard ones, and a project's own in `sat/personas`.
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { UserError } from '../../core/errors.js';
import { type Persona, STANDARD_PERSONAS } from '../../core/persona.js';
import { closest } from '../../core/text.js';
import { personaKeyOf, readPersona } from './persona-file.js';
import { orWarn, type Warn } from './warnings.js';

const YAML_FILE = /\.ya?ml$/i;
const STANDARD_KEYS = STANDARD_PERSONAS.map(({ key }) => key);

/** Paths by key: the standard keys first, in their usual order. */
async function personaFiles(satDir: string): Promise<Map<string, string>> {
  const folder = join(satDir, 'personas');
  const names = (await readdir(folder).catch(() => [])).filter(
    (name) => /^[^.]/.test(name) && YAML_FILE.test(name),
  );
  const rank = (name: string) => [...STANDARD_KEYS, personaKeyOf(name)].indexOf(personaKeyOf(name));
  const ordered = names.sort().sort((a, b) => rank(a) - rank(b));
  return new Map(ordered.map((name) => [personaKeyOf(name), join(folder, name)]));
}

/** The personas to walk as. A name is `all`, a key, or the path of a persona file. */
export async function loadPersonas(names: readonly string[], { cwd }: { cwd: string }): Promise<Persona[]> {
  const files = await personaFiles(resolve(cwd, 'sat'));
  const keys = [...new Set([...STANDARD_KEYS, ...files.keys()])];

  const load = async (name: string): Promise<Persona> => {
    const file = YAML_FILE.test(name) || /[\\/]/.test(name) ? resolve(cwd, name) : files.get(name);
    const persona = file ? await readPersona(file) : STANDARD_PERSONAS.find(({ key }) => key === name);
    if (persona) return persona;
    const meant = closest(name, keys);
    throw new UserError('unknown-persona', {
      message: `There is no persona "${name}".`,
      next: `${meant ? `Did you mean ${meant}? ` : ''}Use all, ${keys.join(', ')}, or the path of a persona file.`,
    });
  };
  const personas = await Promise.all(names.flatMap((name) => (name === 'all' ? keys : name)).map(load));
  // The last of a key wins, so that `all` and then a file replaces one of them.
  return [...new Map(personas.map((persona) => [persona.key, persona])).values()];
}

/** The personas to score with: every file that can be read or, with none, the standard three. */
export async function findPersonas(satDir: string, warn: Warn): Promise<Persona[]> {
  const found: Persona[] = [];
  for (const file of (await personaFiles(satDir)).values()) {
    const persona = await orWarn(readPersona(file), warn, 'The persona was left out.');
    if (persona) found.push(persona);
  }
  return found.length > 0 ? found : [...STANDARD_PERSONAS];
}
