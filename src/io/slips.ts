// Why a file that looks right does not parse. Nothing here quotes the text, which may hold a secret.

export interface Slip {
  /** From 1. */
  line: number;
  /** A whole sentence, which names the line. */
  reason: string;
  next: string;
}

type Sign = [pattern: RegExp, what: string, next: string];

const HEAD_BYTES = 100;

const ANY_FORMAT: Sign[] = [
  [/^```/m, 'a Markdown code fence', 'Remove the lines of backticks.'],
  [/^<{7} /m, 'the mark of a merge conflict', 'Resolve the conflict.'],
  [/^version https:\/\/git-lfs\./, 'a Git LFS pointer in place of the content', 'Run "git lfs pull".'],
  [/^\s*<(?:!doctype|html)\b/i, 'the start of a web page', 'Download the raw file, not the page about it.'],
];
const RETYPE = 'Type it again as a plain space.';
const YAML_SIGNS: Sign[] = [...ANY_FORMAT, [/^[ \t]{0,80}\u00a0|[:-]\u00a0/m, 'a no-break space', RETYPE]];
const JSON_SIGNS: Sign[] = [
  [/\/[/*]|^[ \t]*#/m, 'a comment, which JSON does not allow', 'Remove it.'],
  [/,\s*[\]}]/, 'a comma after the last item', 'Remove it.'],
  [/['“”‘’]/, 'a single or curly quote', 'Use straight double quotes.'],
  [/\u00a0/, 'a no-break space', RETYPE],
  [
    /\b(?:NaN|Infinity|undefined|None|True|False)\b/,
    'a word that is no JSON value',
    'Write a number, true, false or null.',
  ],
];

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

function firstSlip(text: string, signs: readonly Sign[]): Slip | undefined {
  for (const [pattern, what, next] of signs) {
    const offset = text.search(pattern);
    if (offset < 0) continue;
    const line = lineAt(text, offset);
    return { line, reason: `Line ${line} has ${what}.`, next };
  }
  return undefined;
}

/** For text that failed to parse. */
export const slipInYaml = (text: string): Slip | undefined => firstSlip(text, YAML_SIGNS);

/** For bytes that are no picture. */
export const slipInBytes = (bytes: Uint8Array): Slip | undefined =>
  firstSlip(new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES)), ANY_FORMAT);

/** For text that failed to parse. */
export function slipInJson(text: string): Slip | undefined {
  if (!text.trim()) return { line: 1, reason: 'It is empty.', next: 'Produce it again.' };
  // What stands inside a string is no slip.
  return (
    firstSlip(text, ANY_FORMAT) ??
    firstSlip(text.replace(/\\./g, '').replace(/"[^"\n]*"?/g, '""'), JSON_SIGNS)
  );
}
