// Keeps passwords, cookies and tokens out of everything that is stored or printed.

export const REDACTED = '[redacted]';
const SENSITIVE_NAME =
  /token|secret|passw|pwd|sess|auth(?!or\b)|credential|jwt|csrf|xsrf|cookie$|api[-_]?key|(^|[-_.])(sid|sig|signature|key)$/i;
const SENSITIVE_PARAMETER = new RegExp(
  '([?&#;](?:[\\w.-]*(?:token|secret|passw(?:or)?d|api[-_]?key|signature|credential|session_?id)' +
    '|pwd|auth|jwt|sig|sid|session)=)[^&#\\s"\'<>)]+',
  'gi',
);
/** `key` and `code` also name sort orders and coupons, so only a long value counts. */
const KEY_PARAMETER = /([?&#](?:key|code)=)(?=[\w.~%/+-]*\d)[\w.~%/+=-]{20,}/gi;
const FIELD_NAME = '[\\w-]*(?:token|secret|passw(?:or)?d|api[-_]?key|authorization)';
/** A logged object, as JSON and as the browser previews it. */
const JSON_FIELD = new RegExp(`("${FIELD_NAME}": ?")(?:[^"\\\\]|\\\\.)+`, 'gi');
const PREVIEW_FIELD = new RegExp(`((?:\\{|, )${FIELD_NAME}: )[^,{}\\n]+(?=[^{}\\n]{0,1000}\\})`, 'gi');
const ELLIPSIS = /(…|\.\.\.)/;
const URL_CREDENTIALS = /(\bhttps?:\/\/)[^\s/?#@"']+@/gi;
const BEARER_TOKEN = /\b(Bearer )(?=[\w.~+/-]*\d)[\w.~+/-]{12,}=*/g;
const JSON_WEB_TOKEN = /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
const SHORTEST_SECRET = 3;
const SHORTEST_TOKEN = 6;
const SHORTEST_STUMP = 8;

/** Removes what is a secret by its form alone: credentials in addresses, bearer tokens, JSON web tokens. */
export function redactPatterns(text: string): string {
  return text
    .replace(URL_CREDENTIALS, '$1')
    .replace(SENSITIVE_PARAMETER, '$1redacted')
    .replace(KEY_PARAMETER, '$1redacted')
    .replace(BEARER_TOKEN, `$1${REDACTED}`)
    .replace(JSON_WEB_TOKEN, REDACTED);
}

const redactFields = (text: string): string =>
  text.replace(JSON_FIELD, `$1${REDACTED}`).replace(PREVIEW_FIELD, `$1${REDACTED}`);

/** axe, the browser's console and our own notes shorten long text, which leaves a secret's start or end. */
function redactStumps(text: string, value: string): string {
  if (value.length <= SHORTEST_STUMP) return text;
  const [start, end] = [value.slice(0, SHORTEST_STUMP), value.slice(-SHORTEST_STUMP)];
  if (!text.includes(start) && !text.includes(end)) return text;
  const pieces = text.split(ELLIPSIS);
  const safe = pieces.map((piece, index) => {
    const from = index < pieces.length - 1 ? piece.lastIndexOf(start) : -1;
    const rest = from >= 0 && value.startsWith(piece.slice(from)) ? piece.slice(0, from) + REDACTED : piece;
    const to = index > 0 && rest.includes(end) ? rest.indexOf(end) + end.length : 0;
    return to > 0 && value.endsWith(rest.slice(0, to)) ? REDACTED + rest.slice(to) : rest;
  });
  return safe.join('');
}

/** A password such as "admin" is also a word of the page, and blanking that word would give it away. */
const isOrdinaryWord = (value: string): boolean =>
  value.length < SHORTEST_TOKEN || /^\p{L}\p{Ll}{0,11}$/u.test(value);

const looksLikeToken = (value: string): boolean =>
  /^[\w+/=.%:|~-]{16,}$/.test(value) &&
  /\d[a-z]|[a-z]\d/i.test(value) &&
  !/^https?:|^\/|^\d{4}-\d\d-\d\d/.test(value);

function spellingsOf(value: string): string[] {
  const html = value.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
  const form = new URLSearchParams({ v: value }).toString().slice(2);
  return [value, html, form, form.replaceAll('+', '%20'), JSON.stringify(value).slice(1, -1)];
}

function leavesOf(json: string): [string, string][] {
  const leaves: [string, string][] = [];
  try {
    JSON.parse(json, (key, value: unknown) => typeof value === 'string' && leaves.push([key, value]));
  } catch {
    // Not JSON after all: the value has been judged as a whole.
  }
  return leaves;
}

export interface Secrets {
  /** Registers a value that is known to be secret. */
  add(value: string): void;
  /** Registers a cookie, header or stored value if its name or its form says that it is secret. */
  consider(name: string, value: string): void;
  /** For text of the page, where a secret that is an ordinary word stays. */
  redactPage(text: string): string;
  /** For logs and messages, where every secret goes. */
  redactLog(text: string): string;
}

export function createSecrets(): Secrets {
  // Longest first, so that no part of a longer secret is left over.
  let all: string[] = [];
  let distinctive: string[] = [];
  const known = new Set<string>();
  const redact = (text: string, values: string[]) => {
    const whole = values.reduce((rest, value) => rest.replaceAll(value, REDACTED), text);
    return redactPatterns(ELLIPSIS.test(whole) ? values.reduce(redactStumps, whole) : whole);
  };

  const secrets: Secrets = {
    add(value) {
      if (value.trim().length < SHORTEST_SECRET || known.has(value)) return;
      known.add(value);
      all = [...new Set([...all, ...spellingsOf(value)])].sort((a, b) => b.length - a.length);
      distinctive = all.filter((spelling) => !isOrdinaryWord(spelling));
    },
    consider(name, value) {
      if (/^[{["]/.test(value)) {
        for (const [key, leaf] of leavesOf(value)) secrets.consider(key || name, leaf);
      } else if (/^cookie$/i.test(name)) {
        for (const [, key = '', part = ''] of value.matchAll(/([^;=\s]+)=([^;]*)/g))
          secrets.consider(key, part);
      } else if (looksLikeToken(value) || (SENSITIVE_NAME.test(name) && value.length >= SHORTEST_TOKEN)) {
        secrets.add(value.replace(/^(Bearer|Basic|Token) +/i, ''));
      }
    },
    redactPage: (text) => redact(text, distinctive),
    redactLog: (text) => redactFields(redact(text, all)),
  };
  return secrets;
}

/** A copy of plain data with `redact` applied to every string. Like stored JSON, it has no `undefined`. */
export function redactDeep<T>(data: T, redact: (text: string) => string): T {
  return JSON.parse(
    JSON.stringify(data, (_key, value: unknown) => (typeof value === 'string' ? redact(value) : value)),
  );
}
