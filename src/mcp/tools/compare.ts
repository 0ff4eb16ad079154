// The tools that hold a page against something else: a design, an earlier state, or criteria.
import { basename } from 'node:path';
import { z } from 'zod';
import { NOISE_FLOORS } from '../../core/noise.js';
import { plural } from '../../core/text.js';
import { plain } from '../../report/plain.js';
import { shortPath } from '../../report/terminal.js';
import { judgeLine, labelled, linesOf, nameOfRun, runReply, terminalIn } from '../entries.js';
import type { Entry } from '../reply.js';
import { defineTool, onlyGiven } from '../tool.js';
import { BASE_URL, JUDGE, list, PAGE, settingsOf, text, VIEWPORTS } from './arguments.js';

/** A taller page is shrunk to fit this many. */
const MAX_TILES = 4;

async function pictureEntries(path: string, caption: string): Promise<Entry[]> {
  const { tilesOf } = await import('../../workflows/model-picture.js');
  return (await tilesOf(path, MAX_TILES)).map(({ region: { y, w, h }, ...picture }) => ({
    text: `${caption}: ${w} px wide, from y ${y} to ${y + h}`,
    pictures: [picture],
  }));
}

export const captureTool = defineTool({
  name: 'capture',
  title: 'Capture a page',
  description:
    'Returns a screenshot of one served page, and saves it with its computed styles and accessibility tree. It runs no checks. With "reference" it also compares the page with a design export.',
  effect: 'looks',
  input: {
    url: z.string(),
    viewport: text('Default 1280x1080'),
    target: text('CSS for a component that must be there, and is measured'),
    reference: text('A PNG of the design'),
    task: text('Save under specifications/<task>/ui-verification'),
    out: text('Save in this folder. With neither, the files go to .uxray/cache'),
    ...PAGE,
  },
  async run({ url, viewport, target, reference, task, out: named, ...args }, { cwd, withBrowser }) {
    const { capture } = await import('../../workflows/capture.js');
    const { scratchFolder } = await import('../../workflows/agent-files.js');
    const out =
      (task ?? named) ? named : await scratchFolder(cwd, 'captures', JSON.stringify([url, viewport, args]));
    const request = { ...settingsOf(args), viewport, target, reference, tripwire: reference, task, out };
    const summary = await withBrowser((options) => capture(url, { ...options, ...request }));

    const { status, files, blockers, notes, exit_codes: codes } = summary;
    const details = labelled(summary.final_url ?? summary.url ?? '', [
      ...blockers.map(({ kind, note }) => [kind, note] as const),
      ...notes.map((note) => ['note', note] as const),
      ...files.map((file) => ['file', shortPath(file, cwd)] as const),
    ]);
    const picturesOf = async (name: string, caption: string) => {
      const file = files.find((path) => basename(path) === name);
      return file ? pictureEntries(file, caption) : [];
    };
    const verdict =
      codes.tripwire === null ? '' : ` It ${codes.tripwire ? 'differs from' : 'matches'} the reference.`;
    return {
      heading: status === 'captured' ? `Captured.${verdict}` : 'The capture was blocked.',
      entries: [
        { text: details },
        ...(await picturesOf('actual.png', 'Screenshot')),
        ...(codes.tripwire ? await picturesOf('actual-diff.png', 'Pixels that differ') : []),
      ],
      isError: status === 'blocked',
    };
  },
});

export const diffTool = defineTool({
  name: 'diff',
  title: 'Say what changed',
  description:
    'Says in words what changed between two states. Each is a run, a baseline, an address, an HTML file or folder, a trace or a PNG. To see what an edit did, compare the run before it with the address.',
  effect: 'looks',
  input: {
    before: z.string(),
    after: z.string(),
    noise_floor: z.enum(NOISE_FLOORS).optional().describe('The smallest change that counts. Default medium'),
    viewports: VIEWPORTS,
    ...PAGE,
  },
  async run({ before, after, noise_floor: noiseFloor, ...args }, { cwd, withBrowser }) {
    const { diff } = await import('../../workflows/diff.js');
    const settings = { ...settingsOf(args), ...onlyGiven({ noiseFloor }) };
    const result = await withBrowser((options) => diff(before, after, { ...options, ...settings }));
    if (result.kind === 'pages') return runReply(result, cwd);
    const { renderPictureDiff, renderTraceDiff } = await import('../../report/image-diff.js');
    const terminal = terminalIn(cwd);
    const report =
      result.kind === 'pictures'
        ? renderPictureDiff({ ...result, judge: undefined }, terminal)
        : [...result.warnings.map(plain), renderTraceDiff({ ...result, judge: undefined }, terminal)].join(
            '\n',
          );
    return {
      heading: [`${plural(result.findings.length, 'change')}.`, ...judgeLine(result.judge, cwd)].join('\n'),
      entries: linesOf(report),
    };
  },
});

export const verifyTool = defineTool({
  name: 'verify',
  title: 'Grade screens against criteria',
  description:
    'Grades screens against a file of visual criteria, and returns PASS, REJECT or N/A with a score for each criterion. Give "base_url" or "screenshots".',
  effect: 'acts',
  input: {
    criteria: z.string().describe('A file with a <visual_criteria> block'),
    base_url: BASE_URL,
    screenshots: text('A folder of <screen>.png files'),
    journeys: list('Journey files whose "screen" steps name screens'),
    viewports: VIEWPORTS,
    judge: JUDGE,
    ...PAGE,
  },
  async run({ criteria, screenshots, journeys, ...args }, { cwd, withBrowser }) {
    const { verify } = await import('../../workflows/verify.js');
    const { renderVerdict } = await import('../../report/verdict.js');
    const request = { ...settingsOf(args), criteria, screenshots, journeys };
    const { verdict, runDir, warnings, judge } = await withBrowser((options) =>
      verify({ ...options, ...request }),
    );
    return {
      heading: [
        `${verdict.decision}.${runDir ? ` Run ${nameOfRun(runDir, cwd)}.` : ''}`,
        ...judgeLine(judge, cwd),
      ].join('\n'),
      entries: linesOf(
        [...warnings.map((warning) => `Warning: ${plain(warning)}`), renderVerdict(verdict)].join('\n'),
      ),
    };
  },
});
