// What the README, the docs and the skill tell a user to type or follow exists.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { ROOT } from './project.js';

const DOCS = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', 'skill/SKILL.md', ...DOCS.map((name) => `docs/${name}`)];
const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const allIn = (text, pattern) => Array.from(text.matchAll(pattern), ([, found]) => found);

/** In code spans, and in blocks of shell or of a CI job. */
const commandsIn = (text) => [
  ...allIn(text, /`(?:npx )?uxray ([a-z][^`\n]*)`/g),
  ...allIn(text, /^```(?:sh|yaml)\n(.*?)^```/gms).flatMap((block) =>
    allIn(block.replaceAll('\\\n', ' '), /(?:^|run: |npx |--no-install )uxray ([a-z][^#|&\n]*)/gm),
  ),
];

function unknownWordsOf(line, program) {
  const words = line.trim().split(/\s+/);
  let command = program;
  while (command.commands.length > 0 && /^[a-z]+$/.test(words[0] ?? '')) {
    const name = words.shift();
    command = command.commands.find((child) => child.name() === name);
    if (!command) return [name];
  }
  const flags = ['--help', ...command.options.map(({ long }) => long)];
  return allIn(words.join(' '), /(?:^|[ [(])(--[a-z-]+)/g).filter((flag) => !flags.includes(flag));
}

test('every command and flag that they show is one of ours', () => {
  const program = createProgram();
  const shown = PAGES.flatMap((page) => commandsIn(read(page)).map((line) => ({ page, line })));
  expect(shown.map(({ line }) => line)).toEqual(
    expect.arrayContaining([
      'mcp',
      'init --skill',
      'init --ci github',
      'report --format sarif',
      'issues sync',
    ]),
  );
  expect(unknownWordsOf('issues sync --aply', program)).toEqual(['--aply']);
  expect(shown.filter(({ line }) => unknownWordsOf(line, program).length > 0)).toEqual([]);
});

/** As GitHub makes them from headings. */
const anchorsIn = (text) =>
  allIn(text, /^#+ (.+)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test('every link between them leads to a file and a heading', () => {
  const broken = PAGES.flatMap((page) =>
    allIn(read(page).replace(/^```.*?^```|`[^`\n]*`/gms, ''), /\]\((?!https?:)([^)\s]+)\)/g).flatMap(
      (link) => {
        const [file, anchor] = link.split('#');
        const target = file ? join(dirname(page), file) : page;
        const isThere =
          existsSync(join(ROOT, target)) && (!anchor || anchorsIn(read(target)).includes(anchor));
        return isThere ? [] : `${page}: ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
});

test('the README imports only what the library exports', async () => {
  const [names] = allIn(read('README.md'), /`import \{ (.+?) \} from 'uxray'`/g);
  expect(Object.keys(await import('../../src/index.js'))).toEqual(expect.arrayContaining(names.split(', ')));
});
