/** For the content of an element. */
export const escapeXml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** For a value in double quotes. */
export const escapeAttribute = (text: string): string => escapeXml(text).replaceAll('"', '&quot;');

/** XML has no way to write these, escaped or not. */
export const NOT_IN_XML = /[\p{Surrogate}\uFFFE\uFFFF]/gu;
