import { realpath } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isRecord, readJson } from '../../../io/json.js';
import { isFile } from '../../../io/read.js';
import type { Artifacts } from '../artifacts.js';
import { readConsoleLog } from './console-log.js';
import { listPictures, textIn } from './files.js';
import { readSnapshots } from './snapshots.js';
import { readSwiftProject } from './swift-project.js';

/** The run's id, and whether uxray made it: then `findings.jsonl` belongs to the full rubric. */
export async function identifyRun(runDir: string): Promise<{ id: string; isOurs: boolean }> {
  const folderName = textIn(basename(await realpath(runDir).catch(() => runDir))) ?? 'unknown';
  const path = join(runDir, 'run.json');
  if (!(await isFile(path))) return { id: folderName, isOurs: false };
  const run = await readJson(path).catch(() => undefined);
  // A damaged run.json may be ours, and taking it for another tool's would overwrite our findings.
  if (!isRecord(run)) return { id: folderName, isOurs: true };
  const isOurs = run.format === 'uxray-run';
  return { id: (isOurs && textIn(run.id)) || folderName, isOurs };
}

/** All that the checks look at. `notes` says what was absent or could not be read. */
export async function readArtifacts(
  runDir: string,
  cwd: string,
): Promise<{ artifacts: Artifacts; notes: string[] }> {
  const notes: string[] = [];
  const note = (line: string) => notes.push(line);
  const screenshots = await listPictures(runDir, 'screenshots');
  if (screenshots.length === 0) note('WARNING: no screenshots (screenshots/**/*.png) in run-dir');
  const artifacts = {
    screenshots,
    ...(await readSnapshots(runDir, note)),
    console: await readConsoleLog(runDir, note),
    liquidGlass: await readSwiftProject(runDir, cwd, note),
  };
  return { artifacts, notes };
}
