import { type Document, LineCounter, parseDocument } from 'yaml';
import { messageOf, UserError } from '../core/errors.js';
import { checkNesting } from './json.js';

export interface ParsedYaml {
  value: unknown;
  /** For edits that keep comments, and for a scalar's text as it was typed. */
  document: Document;
  /** The line, from 1, of the value at `path` or of the nearest thing that holds it. */
  lineOf(path: readonly PropertyKey[]): number;
}

/** Parses YAML, and so JSON too. `source` names the text in errors. */
export function parseYaml(text: string, source: string): ParsedYaml {
  const lineCounter = new LineCounter();
  let document: Document;
  let value: unknown;
  try {
    document = parseDocument(text, { lineCounter, merge: true, logLevel: 'error' });
    if (document.errors[0]) throw document.errors[0];
    value = document.toJS();
  } catch (error) {
    throw new UserError('invalid-yaml', {
      message: `${source} is not valid YAML.`,
      reason: messageOf(error).replace(/:$/, '.'),
      next: 'Mend that line. Indent with spaces, and quote values that hold ": " or start with # or *.',
      cause: error,
    });
  }
  checkNesting(value, source);

  const lineOf = (path: readonly PropertyKey[]): number => {
    const node = document.getIn(path, true) as { range?: number[] } | undefined;
    if (node?.range?.[0] !== undefined) return lineCounter.linePos(node.range[0]).line;
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  return { value, document, lineOf };
}
