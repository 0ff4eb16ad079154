import { type Document, YAMLError } from 'yaml';
import { messageOf, UserError } from '../core/errors.js';
import { ANY_ALIASES, parseYamlDocument } from '../core/yaml.js';
import { keepPrintable } from './json.js';
import { slipInYaml } from './slips.js';

export interface ParsedYaml {
  value: unknown;
  /** For edits that keep comments, and for a scalar's text as it was typed. */
  document: Document;
  /** The line, from 1, of the value at `path` or of the nearest thing that holds it. */
  lineOf(path: readonly PropertyKey[]): number;
}

/** For a document that `parseYaml` has read. */
export const dataOf = (document: Document) => document.toJS({ ...ANY_ALIASES, reviver: keepPrintable });

function invalidYaml(text: string, source: string, cause: unknown): UserError {
  const place = cause instanceof YAMLError ? cause.linePos?.[0] : undefined;
  const slip = slipInYaml(text);
  return new UserError('invalid-yaml', {
    message: `${source} is not valid YAML.`,
    reason: slip?.reason ?? messageOf(cause) + (place ? ` at line ${place.line}, column ${place.col}.` : ''),
    next:
      slip?.next ??
      'Mend that line. Indent with spaces, and quote values that hold ": " or start with # or *.',
    cause,
  });
}

/** Parses YAML, and so JSON too. `source` names the text in errors. */
export function parseYaml(text: string, source: string): ParsedYaml {
  try {
    const { document, lineCounter } = parseYamlDocument(text, source, { merge: true });
    const lineOf = (path: readonly PropertyKey[]): number => {
      const node = document.getIn(path, true) as { range?: number[] } | undefined;
      if (node?.range?.[0] !== undefined) return lineCounter.linePos(node.range[0]).line;
      return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
    };
    return { value: dataOf(document), document, lineOf };
  } catch (error) {
    throw error instanceof UserError ? error : invalidYaml(text, source, error);
  }
}
