import { isUtf8 } from 'node:buffer';
import { createReadStream, type Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { codeOf, messageOf, UserError } from '../core/errors.js';
import { LIMITS, sizeText, tooLarge } from '../core/limits.js';

const READ_FAILURES: Record<string, string> = {
  ENOENT: 'It does not exist.',
  ENOTDIR: 'It does not exist.',
  ELOOP: 'It is a link that leads back to itself.',
  EACCES: 'Permission was denied.',
};
/** A shell's `|` and `<(...)`. These end with their writer, while a named pipe may never get one. */
const INHERITED_PIPE = /^\/(?:dev\/stdin|(?:dev|proc\/self)\/fd\/\d+)$/;

/** What is at `path`, following links. `other` is a pipe, a socket or a device: to open one may take for ever. */
export async function kindOfPath(path: string): Promise<'file' | 'folder' | 'other' | undefined> {
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isDirectory()) return 'folder';
  return stats && (stats.isFile() ? 'file' : 'other');
}

export const isFile = async (path: string): Promise<boolean> => (await kindOfPath(path)) === 'file';

function unreadable(path: string, reason: string, cause?: unknown): UserError {
  const next = 'Check the path and its permissions.';
  return new UserError('unreadable-file', { message: `Cannot read ${path}.`, reason, next, cause });
}

function nameOfKind(stats: Stats): string {
  if (stats.isDirectory()) return 'folder';
  if (stats.isFIFO()) return 'named pipe';
  return stats.isSocket() ? 'socket' : 'device';
}

/** Stops one byte past `maxBytes`, since a pipe has no size to ask for. */
async function readPipe(path: string, maxBytes: number): Promise<Buffer> {
  return Buffer.concat(await createReadStream(path, { end: maxBytes }).toArray());
}

/** For pictures, unless `maxBytes` says otherwise. */
export async function readBytes(path: string, maxBytes: number = LIMITS.imageBytes): Promise<Buffer> {
  const fail = (error: unknown): never => {
    throw unreadable(path, READ_FAILURES[codeOf(error) ?? ''] ?? messageOf(error), error);
  };
  const stats = await stat(path).catch(fail);
  const isPipe = stats.isFIFO() && INHERITED_PIPE.test(path);
  // `--config /dev/null` is the usual way to say "none".
  if (path === '/dev/null') return Buffer.alloc(0);
  if (!stats.isFile() && !isPipe) throw unreadable(path, `It is a ${nameOfKind(stats)}, not a file.`);
  if (stats.size <= maxBytes) {
    const bytes = await (isPipe ? readPipe(path, maxBytes) : readFile(path)).catch(fail);
    if (bytes.length <= maxBytes) return bytes;
  }
  throw tooLarge(path, sizeText(maxBytes));
}

export function encodingOf([first, second]: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  // Without a byte order mark, UTF-16 shows by the zero half of its first, ASCII, character.
  if (first && second === 0) return 'utf-16le';
  return first === 0 && second ? 'utf-16be' : 'utf-8';
}

/** Text as editors save it (UTF-8 or UTF-16, with or without a mark, or Windows-1252), with LF line ends. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  let text = new TextDecoder(encoding).decode(bytes);
  // A log cut in the middle of a character is still UTF-8; a file with no valid sequence at all is not.
  if (encoding === 'utf-8' && !isUtf8(bytes) && !/[\u0080-\uFFFC]/.test(text)) {
    // Unless it streams, Node 20 decodes Latin-1 instead, and loses curly quotes, dashes and the euro sign.
    text = new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
  // A tool that does not know of the mark keeps it, and may add its own.
  return text.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n');
}

export async function readText(path: string, maxBytes: number = LIMITS.inputBytes): Promise<string> {
  return decodeText(await readBytes(path, maxBytes));
}
