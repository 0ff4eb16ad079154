import wrapAnsi from 'wrap-ansi';
import type { Progress } from '../core/evaluation.js';
import { pageName } from './places.js';
import { plain } from './plain.js';

const CLEAR_LINE = '\r\u001b[2K';

interface Stream {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

/** Runs `work` with a listener that keeps one live line on a terminal, and writes plain lines elsewhere. */
export async function withProgress<T>(
  stream: Stream,
  work: (onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  const isLive = Boolean(stream.isTTY) && process.env.TERM !== 'dumb';
  // A line that fills the last column wraps, and could no longer be cleared.
  const fit = (text: string) => wrapAnsi(text, (stream.columns || 80) - 1, { hard: true, wordWrap: false });
  try {
    return await work((progress) => {
      const text = plain(describe(progress));
      const isLasting = progress.kind === 'status' && progress.lasting;
      const line = isLive && !isLasting ? fit(text).split('\n', 1)[0] : `${text}\n`;
      stream.write(`${isLive ? CLEAR_LINE : ''}${line}`);
    });
  } finally {
    if (isLive) stream.write(CLEAR_LINE);
  }
}

function describe(progress: Progress): string {
  if (progress.kind === 'status') return progress.text;
  const { done, total, url, viewport, blocked } = progress;
  return `[${done}/${total}] ${pageName(url, process.cwd())} at ${viewport}${blocked ? ': blocked' : ''}`;
}
