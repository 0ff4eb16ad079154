// Files as editors, shells and chats leave them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readJourneys } from '../../src/formats/journey/read.js';
import { decodeText } from '../../src/io/read.js';
import { tempDir } from '../support/files.js';
import { READERS } from './readers.js';

const windows1252 = (text) => Buffer.from(text.replaceAll('’', '\x92'), 'latin1');

const HARMLESS = {
  'a byte order mark': (text) => `\ufeff${text}`,
  'two byte order marks': (text) => `\ufeff\ufeff${text}`,
  'UTF-16 from PowerShell': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'big-endian UTF-16 without a mark': (text) => Buffer.from(text, 'utf16le').swap16(),
  'Windows-1252': windows1252,
  'old Mac line ends': (text) => text.replaceAll('\n', '\r'),
  'no last line end': (text) => text.trimEnd(),
  'spaces at line ends': (text) => text.replaceAll('\n', '  \n'),
  'empty lines at the end': (text) => `${text}\n \n\n`,
};

/** Reads one text after another from the same path, which some results hold. */
function openerOf({ file, read }) {
  const path = join(tempDir(), file);
  return (content) => {
    writeFileSync(path, content);
    return read(path);
  };
}

const FILES = Object.entries(READERS).filter(([name]) => name !== 'sentences');

test.each(FILES)('%s: encodings and line ends change nothing', async (_, reader) => {
  const open = openerOf(reader);
  const clean = await open(reader.sample);
  for (const [way, save] of Object.entries(HARMLESS))
    expect(await open(save(reader.sample)), way).toEqual(clean);
});

test('Windows-1252 has its own signs where Latin-1 has none', () => {
  expect(decodeText(Buffer.from([0x93, 0x80, 0x35, 0x94, 0x96]))).toBe('“€5”–');
});

const ANY_SLIPS = [
  [(text) => `\`\`\`\n${text}\`\`\`\n`, 'Line 1 has a Markdown code fence'],
  [(text) => text.replace('\n', '\n<<<<<<< HEAD\n'), 'Line 2 has the mark of a merge conflict'],
];
const SLIPS = {
  yaml: [...ANY_SLIPS, [(text) => `a:\u00a0b\n${text}`, 'Line 1 has a no-break space']],
  json: [
    ...ANY_SLIPS,
    [(text) => text.replace('\n', '\n// by hand\n'), 'Line 2 has a comment'],
    [(text) => text.replace(/\n}\n$/, ',\n}'), /Line \d+ has a comma after the last item/],
    [(text) => text.replace(/"(\w+)"/, '“$1”'), 'Line 2 has a single or curly quote'],
    [(text) => text.replace('{', '{"a": NaN,'), 'Line 1 has a word that is no JSON value'],
    [() => '<!DOCTYPE html>\n<title>Sign in</title>', 'the start of a web page'],
    [() => '', 'It is empty'],
  ],
};

test.each(FILES.filter(([, { file }]) => /\.(json|yaml)$/.test(file)))(
  '%s: a slip is named, with its line',
  async (_, reader) => {
    const open = openerOf(reader);
    for (const [save, cause] of SLIPS[reader.file.split('.').at(-1)]) {
      const { message, reason } = await open(save(reader.sample)).catch((error) => error);
      expect(`${message} ${reason}`).toMatch(cause);
    }
  },
);

test('a fault in JSON is not blamed on what its strings hold', async () => {
  const error = await openerOf(READERS['judge answers'])(
    '{\n"a": "http://b, ] \\" it\'s NaN"\n"c": 1}',
  ).catch((e) => e);
  expect(error.reason).toMatch(/^Expected .* at line 3$/);
});

test('a scenario that was copied from a web page is found, and keeps its steps', async () => {
  const cwd = tempDir({
    'a.md': '##\u00a0Steps\n\n1. Go to /menu\n2.\u00a0Click "Order"\n\u00a0\u00a0\u00a0-\u00a0Press Enter\n',
  });
  const [{ steps }] = await readJourneys(['.'], { cwd, env: {} });
  expect(steps.map(({ text }) => text)).toEqual(['Go to /menu', 'Click "Order"', 'Press Enter']);
});

test('a key called toString is a key like any other', async () => {
  const persona = await openerOf(READERS.persona)('behaviors: [{ taps: { toString: 1 } }]');
  expect(persona.behaviors).toHaveLength(1);
  await expect(openerOf(READERS.config)('timeout: { toString: 1 }')).rejects.toThrow(
    'timeout cannot be a map',
  );
});

test('a command that was copied from a web page has plain spaces', async () => {
  const text = 'webServer: { command: npm\u00a0start, url: "http://localhost:3000" }';
  expect((await openerOf(READERS.config)(text)).webServer.command).toBe('npm start');
});

test('a long list of viewports with a last comma is refused, not pondered', async () => {
  const text = `viewports: ${'375px x 667px,'.repeat(60)}`;
  await expect(openerOf(READERS.config)(text)).rejects.toThrow('viewports cannot be');
});

test('a comment above a config in JSON is named', async () => {
  const open = openerOf({ ...READERS.config, file: 'uxray.config.json' });
  await expect(open('// ours\n{\n  "timeout": 45\n}')).rejects.toMatchObject({
    reason: expect.stringContaining('Line 1 has a comment'),
  });
});

test('a misspelt list of learnings is named, and another tool’s key is not', async () => {
  const open = openerOf(READERS.learnings);
  await expect(open('False-Positives: [slow]')).rejects.toMatchObject({
    reason: 'Write "false_positives" in place of "False-Positives".',
  });
  expect((await open('known_issues: [a]\nfixed_issues: [b]')).fixed_issues).toEqual(['b']);
});

test('stored readings that do not fit are refused with the field', async () => {
  const cwd = tempDir({
    'a.yaml': 'steps: [Mull it over]',
    'a.readings.json': '{"version": 1, "sentences": {"a": {}}}',
  });
  await expect(readJourneys(['a.yaml'], { cwd, env: {} })).rejects.toMatchObject({
    reason: expect.stringContaining('At sentences.a.steps'),
  });
});

test('spaces around a native role are no part of it', async () => {
  const { root } = await openerOf(READERS['accessibility tree'])('- role: " AXButton "');
  expect(root.children[0].role).toBe('button');
});
