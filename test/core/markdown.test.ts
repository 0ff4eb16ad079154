import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { bareText, codeBlock, codeSpan, inlineText, xmlBlock } from '../../src/core/markdown.js';

const PIECES = [
  ...'\\`*_[]()<>|~&$#@!%^:;/+-=."{} \t\n\r\0\u0085\u2028\u202e\ud800a1é🌱',
  ...[
    '@octocat',
    '@org/team',
    '#12',
    'GH-12',
    'GL-12',
    'acme/shop#1',
    '!3',
    '&4',
    '~bug',
    '%"v1"',
    '$5',
    '*iteration:9',
  ],
  ...[
    '[issue:7]',
    '[[Wiki]]',
    '{+ new +}',
    ':smile:',
    'Closes ',
    'https://example.com/a/b/issues/1',
    'www.example.com',
  ],
  ...[
    '/close',
    '\n/label ~x\n',
    '/cl\rose',
    '```',
    '~~~',
    '`'.repeat(100),
    '\n\n',
    '    ',
    '1. ',
    '- [ ] ',
    '---',
    '>>>',
  ],
  ...[
    '<img src=x>',
    '<!--',
    '<!-',
    '-->',
    '&#64;',
    '&commat;',
    '[a](b)',
    '![a](b)',
    '[a]: b',
    '::include{file=a}',
  ],
  ...[
    '**Fingerprint:** `0123456789abcdef`',
    '**Finger',
    'print:**',
    '<visual_verdict',
    '</finding>',
    '<subtasks>',
  ],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 10 }).map((pieces) => pieces.join(''));
const forAll = (holds) => fc.assert(fc.property(hostile, holds), { seed: 7, numRuns: 400 });

/** What the trackers act on in rendered text, outside code. */
const ACTIVE = /[@!~%&$^][\w"]|#\d|G[HL]-\d|:\/\/|www\.|[*[]\w+:|\[\[|\{\+|:\w+:|^::/i;
/** What programs and GitLab act on in the raw text. */
const RAW = /<!--|\*\*Fingerprint:\*\*|<\/?(visual_verdict|finding|subtasks)\b|^\/[a-z]+( |$)|\r/im;

/** What a reader sees, whatever was done about space and unseen characters. */
const seen = (text) => text.replace(/[\s\p{Cc}\p{Cf}\p{Surrogate}]/gu, '');
const expectSame = (shown, text) => /Finger/.test(text) || expect(seen(shown)).toBe(seen(text));
const blocksOf = (markdown) => fromMarkdown(markdown).children;

test('prose is one text node, alone on a line or inside a sentence, with nothing active in it', () => {
  forAll((text) => {
    const markdown = inlineText(text);
    expect(markdown).not.toMatch(RAW);
    expect(markdown.replace(/\\./g, '')).not.toMatch(/[|~$\n]/);
    for (const [before, after] of [
      ['', ''],
      ['Above\n', '\nbelow'],
      ['See ', ' here'],
    ]) {
      if (markdown === '') continue;
      const blocks = blocksOf(before + markdown + after);
      expect(blocks).toMatchObject([{ type: 'paragraph', children: [{ type: 'text' }] }]);
      expect(blocks[0].children[0].value).not.toMatch(ACTIVE);
      expectSame(blocks[0].children[0].value, before + text + after);
    }
  });
});

test('bare text has nothing active in it', () => {
  forAll((text) => {
    expect(bareText(text)).not.toMatch(ACTIVE);
    expect(bareText(text)).not.toMatch(RAW);
    expectSame(bareText(text), text);
  });
});

test('a code span holds all of its text', () => {
  forAll((text) => {
    const markdown = codeSpan(text);
    const blocks = blocksOf(`${markdown} and ${markdown}`);
    const span = { type: 'inlineCode' };
    expect(blocks).toMatchObject([{ children: [span, { value: ' and ' }, span] }]);
    expectSame(blocks[0].children[0].value, text);
    expect(markdown).not.toMatch(RAW);
    expect(markdown).not.toMatch(/`{80}/);
  });
});

test('a code block holds all of its text, whatever its language', () => {
  forAll((text) => {
    const markdown = codeBlock(text, text.slice(0, 5));
    const blocks = blocksOf(`Above\n${markdown}\nBelow`);
    expect(blocks.map(({ type }) => type)).toEqual(['paragraph', 'code', 'paragraph']);
    expectSame(blocks[1].value, text);
    expect(markdown).not.toMatch(RAW);
  });
});

test('ordinary text and commands are left to the letter', () => {
  const sentence = '4.5:1 is needed (WCAG 1.4.3), and "#pay" has 2.1:1 at 50% zoom!';
  expect(inlineText(sentence)).toBe(sentence);
  expect(codeSpan('#cart > a[href="@me"]')).toBe('`#cart > a[href="@me"]`');
  const command = '/usr/bin/uxray audit http://localhost:3000/#/a';
  expect(codeBlock(command, 'sh')).toBe(`\`\`\`sh\n${command}\n\`\`\``);
  expect(xmlBlock('<visual_verdict/>\n')).toBe('```xml\n<visual_verdict/>\n```');
});
