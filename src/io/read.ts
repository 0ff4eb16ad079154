import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { codeOf, messageOf, UserError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';

const READ_FAILURES: Record<string, string> = {
  ENOENT: 'It does not exist.',
  ENOTDIR: 'It does not exist.',
  EISDIR: 'It is a folder, not a file.',
  EACCES: 'Permission was denied.',
};

/** What is at `path`, following links. */
export async function kindOfPath(path: string): Promise<'file' | 'folder' | undefined> {
  const stats = await stat(path).catch(() => undefined);
  return stats && (stats.isDirectory() ? 'folder' : 'file');
}

export async function readBytes(path: string, maxBytes: number = LIMITS.inputBytes): Promise<Buffer> {
  try {
    if ((await stat(path)).size <= maxBytes) return await readFile(path);
  } catch (error) {
    throw new UserError('unreadable-file', {
      message: `Cannot read ${path}.`,
      reason: READ_FAILURES[codeOf(error) ?? ''] ?? messageOf(error),
      next: 'Check the path and its permissions.',
      cause: error,
    });
  }
  throw new UserError('input-too-large', {
    message: `${path} is over the limit of ${maxBytes / 2 ** 20} MB.`,
    next: 'Split the file, or remove what is not needed.',
  });
}

function encodingOf([first, second]: Uint8Array): string {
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
    text = new TextDecoder('windows-1252').decode(bytes);
  }
  return text.replace(/\r\n?/g, '\n');
}

export async function readText(path: string, maxBytes?: number): Promise<string> {
  return decodeText(await readBytes(path, maxBytes));
}
