import { UserError } from '../core/errors.js';
import { type Finding, findingSchema, findingsHeaderSchema } from '../core/finding.js';
import { readStoredLines } from './stored-file.js';

export const FINDINGS_FILE = 'findings.jsonl';

export async function readFindings(runDir: string): Promise<Finding[]> {
  const [header = '', ...lines] = (await readStoredLines(runDir, FINDINGS_FILE)).filter((line) =>
    line.trim(),
  );
  try {
    const { findings_count } = findingsHeaderSchema.parse(JSON.parse(header));
    if (lines.length < findings_count) throw new Error('The file is cut short.');
    return lines.map((line) => findingSchema.parse(JSON.parse(line)));
  } catch (cause) {
    throw new UserError('damaged-run', {
      message: `The ${FINDINGS_FILE} in ${runDir} is damaged.`,
      next: 'Write it again with "uxray evaluate".',
      cause,
    });
  }
}
