// Times and dates in text, which differ on every visit. The words come from the runtime's own locale data.
const LOCALES =
  'en de fr es it pt nl sv da nb fi pl cs ro hu el tr ru uk ar fa he hi id vi th ja ko zh zh-TW';
const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
/** Between them, these take every plural form. */
const COUNTS = [1, 2, 3, 5, 11, 21, 100];
const DAY_MS = 86_400_000;
const MARK = '\u{FFFC}';

const N = String.raw`\p{Nd}`;
/** Scripts that set no spaces between words have no word boundaries to look for. */
const LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{Nd}]`;
const YEAR = `(?:19|20)${N}{2}`;
const DAY = `(?:[12]${N}|3[01]|0?[1-9]|[^\\P{Nd}0-9]{1,2})(?:st|nd|rd|th|er|º|\\.)?`;
const HALF = String.raw`[ap]\.? ?m\b\.?`;
const ZONE = String.raw`(?:z| ?(?:utc|gmt|[ecmp][sd]t|ces?t|bst|jst|ist|uhr))?(?: ?[+-]\d\d:?\d\d)?`;
const CLOCK = `(?:(?:午前|午後|上午|下午|오전|오후) ?)?${N}{1,2}:${N}{2}(?::${N}{2}(?:[.,]${N}+)?)?(?: ?${HALF})?${ZONE}`;
const SPOKEN_UNIT = '(?:s|m|h|d|w|y|mo|(?:sec|second|min|minute|hr|hour|day|wk|week|month|yr|year)s?)\\.?';
const NUMERIC = [
  `${N}{4}-${N}{2}-${N}{2}t${CLOCK}`,
  `${N}{4}([-/.]) ?${N}{1,2}\\1 ?${N}{1,2}`,
  `${N}{1,2}[-/.] ?${N}{1,2}[-/.] ?${YEAR}`,
  `${N}{1,2}/${N}{1,2}/${N}{2}|[0-3]\\d\\.[01]\\d\\.\\d\\d`,
  `(?:${N}{4} ?[年년] ?)?${N}{1,2} ?[月월] ?${N}{1,2} ?[日일]|${N}{4} ?[年년] ?${N}{1,2} ?[月월]`,
  `${N}{1,2}[時时点시] ?${N}{1,2}[分분](?: ?${N}{1,2}[秒초])?`,
  CLOCK,
  `${N}{1,2}(?:\\.${N}{2})? ?(?:${HALF}|uhr)|[012]?\\dh[0-5]\\d`,
  `(?<=(?:©|\\(c\\)|copyright) ?)${YEAR}(?: ?[-–] ?${YEAR})?`,
  `(?:(?:about|over|almost|less than) )?(?:(?:${N}+|an?|one|a few) ?${SPOKEN_UNIT},? )+ago`,
  "just now|(?:a )?moments? ago|gerade eben|à l[’']instant|ahora mismo|только что|刚刚|たった今",
];

const literal = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[\\^$*+?()[\]{}|/]/g, '\\$&')
    .replace(/\./g, '\\.?')
    .replace(/\s/g, ' ?');
const anyOf = (patterns: string[]): string =>
  `(?:${[...new Set(patterns)].sort((a, b) => b.length - a.length).join('|')})`;

function namesOf(locale: string, part: 'month' | 'weekday', width: 'long' | 'short'): string[] {
  const stepDays = part === 'month' ? 31 : 1;
  const dates = Array.from({ length: part === 'month' ? 12 : 7 }, (_, index) => index * stepDays * DAY_MS);
  return [{ [part]: width }, { [part]: width, day: 'numeric' as const }]
    .map((options) => new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' }))
    .flatMap((format) => dates.flatMap((date) => format.formatToParts(date)))
    .filter(({ type, value }) => type === part && !/\p{Nd}/u.test(value))
    .map(({ value }) => literal(value));
}

function relativesOf(locale: string): string[] {
  const named = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
  const counted = (['long', 'short'] as const)
    .map((style) => new Intl.RelativeTimeFormat(locale, { style }))
    .flatMap((format) =>
      UNITS.flatMap((unit) =>
        COUNTS.flatMap((count) => [format.format(-count, unit), format.format(count, unit)]),
      ),
    )
    // Some languages shorten "3 days ago" to "-3 d", which could be any figure.
    .filter((phrase) => !/^[-+−]/.test(phrase));
  const days = [-1, 0, 1].map((days) => named.format(days, 'day'));
  return [...counted, ...days].map((phrase) => literal(phrase).replace(/\p{Nd}+/gu, `${N}+`));
}

function buildPattern(): RegExp {
  const locales = LOCALES.split(' ');
  const all = (part: 'month' | 'weekday', width: 'long' | 'short') =>
    locales.flatMap((locale) => namesOf(locale, part, width));
  const month = `${anyOf([...all('month', 'long'), ...namesOf('en', 'month', 'short'), 'sept'])}\\.?`;
  // Other languages' short names are English words, too ("10 out of 12"), so they count only with a year.
  const shortMonth = `${anyOf(all('month', 'short'))}\\.?`;
  const weekday = anyOf([...all('weekday', 'long'), ...all('weekday', 'short')]);
  const year = `,?[ -](?:de )?${N}{4}(?: ?[гр]\\.)?`;
  const written = [
    `${DAY}[ -](?:de |of )?(?:${month}(?:${year})?|${shortMonth}(?:${year}))`,
    `${month}(?: ${DAY}(?:${year})?|,? ${YEAR})`,
  ];
  const relatives = locales.flatMap(relativesOf);
  const count = `${N}+`;
  const [counted, worded] = [true, false].map((wanted) =>
    relatives.filter((phrase) => phrase.startsWith(count) === wanted),
  );
  const relative = [
    count + anyOf(counted?.map((phrase) => phrase.slice(count.length)) ?? []),
    anyOf(worded ?? []),
  ];
  const moment = [...NUMERIC, ...written, ...relative].join('|');
  return new RegExp(`(?<!${LETTER}|[$€£])(?:${weekday}\\.?,? (?:at )?)?(?:${moment})(?!${LETTER})`, 'gu');
}

// Reading the locale data takes a moment, which a page whose text is unchanged never needs.
let pattern: RegExp | undefined;

function withoutTimes(text: string): string {
  pattern ??= buildPattern();
  return text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(pattern, MARK)
    .replace(/\u{FFFC}(?:[ ,·–-]*(?:at|um|à|a las|в)? ?\u{FFFC})+/gu, MARK)
    .replace(/ /g, '');
}

/** Whether two texts hold a time or a date, and differ in nothing else. */
export function differOnlyInTime(one: string, other: string): boolean {
  const rest = withoutTimes(one);
  return rest.includes(MARK) && rest === withoutTimes(other);
}
