import { expect, test } from 'vitest';
import { countWords, lexicon } from '../../src/facts/words/lexicon.js';

const words = lexicon({
  en: "no, nothing, don't, close ~ account",
  de: 'löschen',
  ru: 'удал*',
  ja: '削除',
  ar: 'حذف',
});

test.each([
  ['NOTHING here', true],
  ['Don’t', true],
  ['Close my old account', true],
  ['Запись удалена', true],
  ['ファイルを削除しました', true],
  ['تأكيد الحذف', true],
  ['件名no一覧', true],
  ['A piano note', false],
  ['auslöschen', false],
  ['Close', false],
])('finds whole words: %s', (text, isFound) => expect(words.has(text)).toBe(isFound));

test('knows where each language puts its verb', () => {
  const labels = ['→ Close account', 'Konto löschen', 'ファイルを削除する', 'Say no'];
  expect(labels.map(words.leads)).toEqual([true, true, true, false]);
  expect(['No!', 'No way'].map(words.is)).toEqual([true, false]);
});

test('counts words with and without spaces', () => {
  expect(['Pay now →', '删除账户', ''].map(countWords)).toEqual([2, 2, 0]);
});
