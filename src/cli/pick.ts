// Asks in a terminal which of the lesser problems get an issue.
import { createInterface } from 'node:readline';
import type { Candidate } from '../core/issue-sync.js';
import { plural } from '../core/text.js';
import { plain } from '../report/plain.js';

/** The end of the input leaves the rest unpicked. */
export async function pickCandidates(
  candidates: readonly Candidate[],
  input: NodeJS.ReadableStream,
  output: NodeJS.WritableStream,
): Promise<string[]> {
  // The terminal does the editing, so that Ctrl-C ends the program before anything is written.
  const reader = createInterface({ input, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  /** The first letter of one of `choices`, of which the first is the default. */
  async function ask(question: string, choices: string): Promise<string | undefined> {
    for (;;) {
      output.write(`${plain(question)} `);
      const { value, done } = await lines.next();
      if (done) return undefined;
      const letter = (value.trim() || choices).charAt(0).toLowerCase();
      if (choices.includes(letter)) return letter;
    }
  }

  try {
    const lesser = plural(candidates.length, 'lesser problem has', 'lesser problems have');
    const way = await ask(`${lesser} no issue. File [a]ll, [o]ne by one, or [N]one?`, 'nao');
    if (way !== 'o') return way === 'a' ? candidates.map(({ fingerprint }) => fingerprint) : [];
    const picked: string[] = [];
    for (const { fingerprint, severity, title } of candidates) {
      const answer = await ask(`${severity}: ${title} [y]es, [N]o, or [q]uit asking?`, 'nyq');
      if (answer === 'y') picked.push(fingerprint);
      else if (answer !== 'n') break;
    }
    return picked;
  } finally {
    reader.close();
  }
}
