// Scripts depend on these names. surface.yaml may grow, and nothing in it may go.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createProgram } from '../../src/cli/program.js';
import * as library from '../../src/index.js';
import { TOOLS } from '../../src/mcp/server.js';
import * as playwright from '../../src/playwright/index.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

/** `--out=` takes a value, and `--skill?` may. */
const flagOf = ({ long, required, optional }) => long + (required ? '=' : optional ? '?' : '');

const commandsIn = (command, words) => [
  [words, command.options.map(flagOf)],
  ...command.commands.flatMap((child) => commandsIn(child, `${words} ${child.name()}`)),
];

/** Types are gone at run time, so they are read from the source. */
const typesIn = (path) =>
  Array.from(read(path).matchAll(/export (type )?\{([^}]*)\}|export interface (\w+)/g)).flatMap(
    ([, areTypes, list, own]) => own ?? list.match(areTypes ? /\w+/g : /(?<=\btype )\w+/g) ?? [],
  );

function tools() {
  const inputs = {};
  const server = {
    registerTool(name, { inputSchema }) {
      inputs[name] = Object.keys(inputSchema.shape);
    },
  };
  for (const register of TOOLS) register(server, {});
  return inputs;
}

const surface = {
  commands: Object.fromEntries(commandsIn(createProgram(), 'uxray')),
  exports: { uxray: Object.keys(library), 'uxray/playwright': Object.keys(playwright) },
  types: {
    uxray: typesIn('../../src/index.ts'),
    'uxray/playwright': typesIn('../../src/playwright/index.ts'),
  },
  tools: tools(),
};
const released = parse(read('surface.yaml'));

test.each(Object.keys(surface))('none of the released %s is gone', (kind) => {
  const gone = Object.entries(released[kind]).flatMap(([owner, names]) => {
    const now = surface[kind][owner];
    return now ? names.filter((name) => !now.includes(name)).map((name) => `${owner} ${name}`) : owner;
  });
  expect(gone).toEqual([]);
});
