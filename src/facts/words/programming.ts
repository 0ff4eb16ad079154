// The words of people who write about code, and of the keys that code gives to texts.
import { wordSet } from '../roles.js';
import { lexicon } from './lexicon.js';

/** Beside these, `null` or `NaN` is the subject and not a leak. */
export const TALK_OF_CODE = lexicon({
  en: `value*, type, types, typeerror, error*, exception*, pointer*, reference*, variable*, propert*, parameter*,
    argument*, function*, method*, string*, boolean, object*, array*, return*, throw*, default*, optional, nullable,
    check*, handle*, handling, fix*, bug*, crash*, allow*, avoid*, prevent*, behavio*, index, symbol*, not null,
    is null, or null, and null, a null, the null, or undefined, is undefined, are undefined, null and void,
    hypothesis, syntax, template*, placeholder*, interpolat*, format*, use, using, e.g, example*, such as, like,
    when, if, instead, vs, javascript, typescript, json, sql`,
  de: 'wert*, fehler*, vorlage*, platzhalter, beispiel*',
  fr: 'valeur*, erreur*, modèle*, exemple*',
  es: 'valor*, plantilla*, ejemplo*',
  pt: 'exemplo*',
  it: 'esempio',
  nl: 'waarde*, voorbeeld*',
  ru: 'значени*, ошибк*, шаблон*, например',
  ja: '値, 場合, 変数',
  zh: '值, 变量, 返回',
  ko: '값, 변수',
  ar: 'قيمة, متغير',
});

/** Heads a column, or labels a value, in a reference table or a view of a database. */
export const REFERENCE_HEADING = lexicon({
  en: 'default, default value, defaults, type, data type, returns, nullable, null, initial value, example, key, variable',
  de: 'standardwert',
  fr: 'défaut',
  ru: 'по умолчанию',
  ja: 'デフォルト',
  zh: '默认值',
  ko: '기본값',
});

/** Parts of a dotted name that show it to be the key of a text. */
export const KEY_PARTS =
  wordSet(`title subtitle heading headline label labels button buttons btn cta placeholder
  tooltip hint description caption message messages msg text header footer nav navigation menu common errors
  validation actions welcome greeting submit cancel i18n`);

/** Last parts that make a dotted name a file or a host. */
export const NAME_ENDINGS =
  wordSet(`com org net edu gov int info biz app dev cloud shop store site online tech xyz
  local test example html htm css scss less mjs cjs jsx tsx vue svelte json yaml yml toml xml csv txt log pdf doc docx
  xls xlsx ppt pptx png jpg jpeg gif svg webp avif ico psd fig sketch zip tar rar mp3 mp4 mov wav java php cpp exe
  ini conf config env lock sql bak properties`);
