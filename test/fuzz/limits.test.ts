import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readInput } from '../../src/drivers/sites/input.js';
import { readReference } from '../../src/formats/capture/reference.js';
import { parseCriteria } from '../../src/formats/criteria/read.js';
import { readImage } from '../../src/io/image.js';
import { parseJson } from '../../src/io/json.js';
import { parseYaml } from '../../src/io/yaml.js';
import { takeOutDir } from '../../src/store/out-dir.js';
import { isFinished, isOurRun } from '../../src/store/runs.js';
import { writerOf } from '../../src/store/writer.js';
import { loadCustomChecks } from '../../src/workflows/run/custom-checks.js';
import { tempDir } from '../support/files.js';
import { isRefusal, READERS } from './readers.js';

const MB = 2 ** 20;
const isWindows = process.platform === 'win32';
const lines = (count, lineOf) => Array.from({ length: count }, (_, index) => lineOf(index)).join('\n');
const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);
const readersOf = (pattern) => Object.entries(READERS).filter(([, { file }]) => pattern.test(file));

const LIST_BOMB = `a0: &a0 [ha]\n${lines(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)}`;
const MERGE_BOMB = `a0: &a0 {}\n${lines(40, (n) => `a${n + 1}: &a${n + 1} {<<: [*a${n}, *a${n}]}`)}`;

async function refusalOf({ file, read }, content, prepare = (_path) => {}) {
  const path = join(tempDir(content === undefined ? {} : { [file]: content }), file);
  prepare(path);
  const error = await read(path).then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(isRefusal(error), String(error)).toBe(true);
  return `${error.message} ${error.reason ?? ''}`;
}

describe('files', () => {
  test.each(Object.entries(READERS))('%s: too large a file is refused unread', async (name, reader) => {
    const refusal = await refusalOf(reader, '', (path) => truncateSync(path, 64 * MB + 1));
    expect(refusal).toContain(`limit of ${{ scenario: '32 KB', 'env file': '1 MB' }[name] ?? '64 MB'}`);
  });

  test.skipIf(isWindows).each(Object.entries(READERS))(
    '%s: a named pipe is not waited for',
    async (_, reader) => {
      const refusal = await refusalOf(reader, undefined, (path) => execFileSync('mkfifo', [path]));
      expect(refusal).toContain('It is a named pipe, not a file.');
    },
  );

  test.skipIf(isWindows).each([
    ['a folder', (path) => mkdirSync(path)],
    ['a device', (path) => symlinkSync('/dev/zero', path)],
    ['a link that leads back to itself', (path) => symlinkSync(path, path)],
  ])('%s is named as such', async (kind, make) => {
    expect(await refusalOf(READERS.config, undefined, make)).toContain(`It is ${kind}`);
  });

  test.skipIf(isWindows)('a named pipe is no page', async () => {
    const cwd = tempDir();
    execFileSync('mkfifo', [join(cwd, 'a.html')]);
    expect(await readInput('a.html', { cwd })).toMatchObject({ kind: 'bad' });
  });

  test.skipIf(isWindows)('a named pipe is no run, writer, claim or module of checks', async () => {
    const [run, out] = [tempDir(), tempDir()];
    execFileSync('mkfifo', ['run.json', '.uxray-writer', 'checks.mjs'], { cwd: run });
    expect([await isOurRun(run), await isFinished(run), await writerOf(run)]).toEqual([
      false,
      false,
      undefined,
    ]);
    await expect(loadCustomChecks([join(run, 'checks.mjs')], [])).rejects.toMatchObject({
      reason: 'It is a named pipe, not a file.',
    });
    execFileSync('mkfifo', [`${2 ** 30}.a.claim`], { cwd: out });
    await takeOutDir(out);
    expect(await writerOf(out)).toMatchObject({ pid: process.pid });
  });

  test.skipIf(isWindows)('a shell’s pipe is read, up to the limit', () => {
    const module = new URL('../../dist/io/read.js', import.meta.url);
    const script = `import('${module}').then((io) => io.readText('/dev/stdin', 1024)).then(console.log, (e) => console.log(e.message))`;
    const piped = (writer) =>
      spawnSync('sh', ['-c', `${writer} | "$0" -e "$1"`, process.execPath, script], { encoding: 'utf8' })
        .stdout;
    expect(piped('printf a.html')).toBe('a.html\n');
    expect(piped('yes')).toBe('/dev/stdin is over the limit of 1 KB.\n');
  });
});

test('YAML so dense that it would fill the memory is refused', () => {
  expect(() => parseYaml(`[${'[],'.repeat(1_000_000)}]`, 'input')).toThrow('limit of 3,000,000 YAML tokens');
});

describe('nesting', () => {
  test.each(readersOf(/\.(json|yaml)$|snapshot/))('%s: 100,000 levels are refused', async (_, reader) => {
    expect(await refusalOf(reader, nested(100_000))).toContain('limit of 200 levels');
  });

  test.each([
    ['JSON', parseJson, nested],
    ['YAML in brackets', parseYaml, nested],
    ['YAML lists', parseYaml, (levels) => `${'- '.repeat(levels)}a`],
    ['YAML maps', parseYaml, (levels) => lines(levels, (n) => `${' '.repeat(n)}a:`)],
    ['YAML aliases', parseYaml, (levels) => `- &a ${nested(levels - 2)}\n- [*a]`],
    [
      'criteria',
      parseCriteria,
      (levels) =>
        `<visual_criteria>${lines(levels - 1, (n) => `<criterion id="${n}" weight="1">Calm`)}</visual_criteria>`,
    ],
  ])('%s: 200 levels are read, and 201 are not', (_, parse, textOf) => {
    expect(parse(textOf(200), 'input')).toBeDefined();
    expect(() => parse(textOf(201), 'input')).toThrow('limit of 200 levels');
  });

  test('brackets in a JSON string are no levels', () => {
    const text = `\\"${'['.repeat(300)}\\`;
    expect(parseJson(JSON.stringify([text, text]), 'input')).toEqual([text, text]);
  });
});

describe('YAML aliases', () => {
  test.each(readersOf(/\.yaml$/))('%s: a bomb is refused', async (_, reader) => {
    expect(await refusalOf(reader, LIST_BOMB)).toContain('aliases that expand past the limit of 4 MB');
  });

  test.each([
    ['merge keys', MERGE_BOMB, 'limit of 4 MB'],
    ['one long text, many times', `- &a ${'x'.repeat(100_000)}\n${lines(50, () => '- *a')}`, 'limit of 4 MB'],
    ['an alias inside its own anchor', '&a [*a]', 'limit of 200 levels'],
    ['very many', `[&a x${',*a'.repeat(10_000)}]`, 'limit of 10,000 anchors and aliases'],
  ])('%s', (_, text, limit) => {
    expect(() => parseYaml(text, 'input')).toThrow(limit);
  });

  test('a journey may use one anchor hundreds of times', async () => {
    const text = `steps:\n- &next {click: Next}\n${lines(300, () => '- *next')}`;
    const [{ steps }] = await READERS.journey.read(join(tempDir({ 'a.yaml': text }), 'a.yaml'));
    expect(steps.map((step) => step.actions)).toEqual(Array(301).fill([{ kind: 'click', target: 'Next' }]));
  });
});

/** A few bytes that claim to be a picture of this size. */
function claimedPng(width, height) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type, ...parts) => {
    const body = Buffer.concat([Buffer.from(type), ...parts]);
    return Buffer.concat([number(body.length - 4), body, number(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', number(width), number(height), Buffer.from([1, 0, 0, 0, 0])),
    chunk('IDAT', deflateSync(Buffer.alloc(1000))),
    chunk('IEND'),
  ]);
}

describe.each([
  ['a screenshot', readImage],
  ['a design reference', readReference],
])('%s', (_, read) => {
  test.each([
    [10_001, 10_000],
    [2 ** 31 - 1, 2 ** 31 - 1],
    [1, 200_000_000],
  ])('of %i by %i pixels is refused', async (width, height) => {
    const refusal = await refusalOf({ file: 'a.png', read }, claimedPng(width, height));
    expect(refusal).toContain('limit of 100 megapixels');
  });

  test('that Git LFS has not fetched is named as such', async () => {
    const pointer = 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n';
    expect(await refusalOf({ file: 'a.png', read }, pointer)).toContain('Git LFS pointer');
  });
});
