import type { Size } from './geometry.js';

/** The file behind a picture, in its own pixels. One that the browser cannot read has no size. */
export interface PictureFile extends Size {
  isVector: boolean;
}

export interface PictureExchanges {
  /** The file of an `img`; for another node, that of its first background picture. */
  picture: { params: { node: number }; answer: PictureFile };
}

/** The addresses in a computed CSS value. */
export const urlsIn = (value: string): string[] =>
  Array.from(value.matchAll(/url\("((?:[^"\\]|\\.)*)"\)/g), ([, url = '']) => url.replace(/\\(.)/g, '$1'));
