// A text file that goes back in the encoding, the byte order mark and the line ends that it came in.
import { isUtf8 } from 'node:buffer';
import { encodingOf } from './read.js';

interface Codec {
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

const plainCodec = (encoding: BufferEncoding): Codec => ({
  decode: (bytes) => bytes.toString(encoding),
  encode: (text) => Buffer.from(text, encoding),
});

const UTF16_BE: Codec = {
  decode: (bytes) => Buffer.from(bytes).swap16().toString('utf16le'),
  encode: (text) => Buffer.from(text, 'utf16le').swap16(),
};

/** Keeps every byte of any one-byte encoding. New text beyond ASCII stands in double quotes, where YAML reads escapes. */
const ONE_BYTE: Codec = {
  ...plainCodec('latin1'),
  encode: (text) =>
    Buffer.from(
      text.replace(/[\u0100-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
      'latin1',
    ),
};

function codecOf(bytes: Buffer): Codec {
  const encoding = bytes.length % 2 === 0 ? encodingOf(bytes) : 'utf-8';
  if (encoding === 'utf-16le') return plainCodec('utf16le');
  if (encoding === 'utf-16be') return UTF16_BE;
  return isUtf8(bytes) ? plainCodec('utf8') : ONE_BYTE;
}

/** `text` has no mark, and LF for the file's line end. A file that mixes line ends keeps them as they are. */
export function editableText(bytes: Buffer): { text: string; encode(text: string): Buffer } {
  const codec = codecOf(bytes);
  const whole = codec.decode(bytes);
  const mark = whole.startsWith('\ufeff') ? '\ufeff' : '';
  const [only, ...others] = new Set(whole.match(/\r\n?|\n/g));
  const lineEnd = only && others.length === 0 ? only : '\n';
  return {
    text: whole.slice(mark.length).replaceAll(lineEnd, '\n'),
    encode: (text) => codec.encode(mark + text.replaceAll('\n', lineEnd)),
  };
}
