// What a terminal can show, and a writer that keeps to it.
import { isAbsolute, relative, sep } from 'node:path';
import wrapAnsi from 'wrap-ansi';
import type { Severity } from '../core/severity.js';
import { plain } from './plain.js';

export interface Terminal {
  colour: boolean;
  /** `Infinity` for a pipe, where unbroken lines are easier to search. */
  columns: number;
  /** Paths are shown from here. */
  cwd: string;
}

/** The codes that switch each effect on and off. */
const EFFECTS = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  blue: [34, 39],
  magenta: [35, 39],
  cyan: [36, 39],
} as const;

type Effect = keyof typeof EFFECTS;
export type Style = Effect | readonly Effect[];
/** Text, or text with its style. Either way it is made safe before it is printed. */
export type Span = string | readonly [style: Style, text: string];

const MIN_COLUMNS = 30;
/** Longer lines are hard to follow. */
const MAX_COLUMNS = 120;

export const SEVERITY_STYLES: Record<Severity, Style> = {
  critical: ['bold', 'magenta'],
  high: ['bold', 'red'],
  medium: ['bold', 'yellow'],
  low: ['bold', 'blue'],
};

export function terminalOf(
  stream: { isTTY?: boolean; columns?: number },
  env: Record<string, string | undefined> = process.env,
): Terminal {
  const columns = Number(env.COLUMNS) || (stream.isTTY ? stream.columns || 80 : undefined);
  const isCapable = Boolean(stream.isTTY) && env.TERM !== 'dumb';
  const isForced = env.FORCE_COLOR ? !/^(0|false)$/.test(env.FORCE_COLOR) : undefined;
  return {
    colour: !env.NO_COLOR && (isForced ?? isCapable),
    columns: columns ? Math.min(Math.max(columns, MIN_COLUMNS), MAX_COLUMNS) : Number.POSITIVE_INFINITY,
    cwd: process.cwd(),
  };
}

/** Relative when it lies under `cwd`, so that it is short and still opens with a click. */
export function shortPath(path: string, cwd: string): string {
  const inside = relative(cwd, path);
  return inside.split(sep)[0] === '..' || isAbsolute(inside) ? path : inside || '.';
}

export interface Writer {
  terminal: Terminal;
  /** Wraps `spans`. Later lines hang under the end of `lead`. Paths and other long words stay whole. */
  line(indent: number, spans: readonly Span[], ...lead: Span[]): void;
  /** A dim label in a column of its own, and its value. */
  field(label: string, ...value: Span[]): void;
  /** One blank line, unless there is one already. */
  gap(): void;
  heading(title: string, style?: Style): void;
  text(): string;
}

const LABEL_COLUMNS = 10;

const textOf = (span: Span): string => plain(typeof span === 'string' ? span : span[1]);

function colouredTextOf(span: Span): string {
  const effects = typeof span === 'string' || !span[1] ? [] : [span[0]].flat();
  return effects
    .map((effect) => EFFECTS[effect])
    .reduce((text, [on, off]) => `\u001b[${on}m${text}\u001b[${off}m`, textOf(span));
}

export function createWriter(terminal: Terminal): Writer {
  const lines: string[] = [];
  const paint = terminal.colour ? colouredTextOf : textOf;

  const line: Writer['line'] = (indent, spans, ...lead) => {
    const margin = indent + lead.map(textOf).join('').length;
    const body = spans.map(paint).join('');
    const room = Math.max(terminal.columns - margin, MIN_COLUMNS / 2);
    const rows = Number.isFinite(room) ? wrapAnsi(body, room).split('\n') : [body];
    for (const [index, row] of rows.filter((text, at) => text || at === rows.length - 1).entries()) {
      lines.push(
        ((index ? ' '.repeat(margin) : ' '.repeat(indent) + lead.map(paint).join('')) + row).trimEnd(),
      );
    }
  };
  const gap = () => {
    if (lines.at(-1)) lines.push('');
  };
  return {
    terminal,
    line,
    gap,
    field: (label, ...value) => line(0, value, ['dim', `${label} `.padEnd(LABEL_COLUMNS)]),
    heading(title, style = 'bold') {
      gap();
      line(0, [[style, title]]);
    },
    text: () => `${lines.join('\n').trimEnd()}\n`,
  };
}
