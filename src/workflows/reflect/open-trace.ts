import { dirname } from 'node:path';
import { projectOf } from '../../formats/signals/project.js';
import { readTrace } from '../../formats/signals/read-trace.js';
import type { Trace } from '../../formats/signals/trace.js';
import type { Reading } from './foreign-trace.js';

export interface OpenTrace extends Reading {
  path: string;
  trace: Trace;
  /** The folder that holds `thoughts/local/baselines`: the trace's project, or the working folder if it has none. */
  root: string;
}

export async function openTrace(path: string, cwd: string): Promise<OpenTrace> {
  const traceDir = dirname(path);
  const project = await projectOf(traceDir, cwd);
  return { ...(await readTrace(path)), path, traceDir, project, root: project === traceDir ? cwd : project };
}
