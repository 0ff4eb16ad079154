// A verification's criteria and verdict, read back from its run for the report.
import { join } from 'node:path';
import { z } from 'zod';
import { SHEET_VERSION, sheetSchema } from '../../core/criteria.js';
import { kindOfPath } from '../../io/read.js';
import type { Grading } from '../../report/html/data.js';
import { ownFiles } from '../../store/ledger.js';
import { readStoredJson, readStoredText } from '../../store/stored-file.js';
import { SHEET_FILE, VERDICT_FILE } from '../verify/files.js';

const decisionSchema = z.enum(['PASS', 'REJECT', 'N/A']).catch('N/A');

/** Nothing when the run is no verification. A verdict that came before any measuring has no criteria. */
export async function readGrading(runDir: string): Promise<Grading | undefined> {
  const files = await ownFiles(runDir);
  const has = async (file: string) => files.has(file) && (await kindOfPath(join(runDir, file))) === 'file';
  if (!(await has(VERDICT_FILE))) return undefined;
  const { DomUtils, parseDocument } = await import('htmlparser2');
  const verdict = parseDocument(await readStoredText(runDir, VERDICT_FILE), { xmlMode: true });
  const all = (tag: string) => DomUtils.getElementsByTagName(tag, verdict);
  const sheet = (await has(SHEET_FILE))
    ? await readStoredJson(runDir, SHEET_FILE, sheetSchema, SHEET_VERSION)
    : undefined;

  const { decision, reason } = all('visual_verdict')[0]?.attribs ?? {};
  const reasoning = (reason ?? DomUtils.textContent(all('reasoning')))
    .split('\n')
    .flatMap((line) => line.trim() || []);
  const criteria = (sheet?.criteria ?? []).map(({ looks, ...criterion }) => {
    const about = (tag: string) => all(tag).filter(({ attribs }) => attribs.criterion === criterion.id);
    const earned = about('score')[0]?.attribs.earned;
    const isUngraded = reasoning.some((line) =>
      line.startsWith(`Not graded, and counted as 0: ${criterion.id} `),
    );
    const measured = looks.flatMap(
      ({ absence, readings }) => absence ?? readings.map(({ summary }) => summary),
    );
    return {
      ...criterion,
      earned: earned === undefined || isUngraded ? undefined : Number(earned),
      // The pictures and measurements are shown, which leaves what the judge said.
      remarks: about('finding')
        .map((finding) => DomUtils.textContent(finding).trim())
        .filter((text) => !measured.some((summary) => text.includes(summary.replace(/\.$/, ''))))
        .map((text) => text.replace(/; see \S+\.png\.$/, '.')),
      looks: looks.map(({ picture, ...look }) => ({
        ...look,
        screenshot: picture?.path,
      })),
    };
  });
  return { decision: decisionSchema.parse(decision), reasoning, criteria };
}
