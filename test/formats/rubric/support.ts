import { evaluateRubric } from '../../../src/workflows/evaluate/rubric.js';
import { tempDir } from '../../support/files.js';

export const RUNS = '.orchestrator/metrics/test-runs';

const asFile = (content) =>
  typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content);

/** Evaluates run `r1`, made of `files`, in a project that also holds `projectFiles`. Objects become JSON. */
export async function evaluateFiles(files, projectFiles = {}) {
  const inRun = Object.entries({ exit_code: '0', ...files }).map(([path, content]) => [
    `${RUNS}/r1/${path}`,
    asFile(content),
  ]);
  const cwd = tempDir({ ...Object.fromEntries(inRun), ...projectFiles });
  const dir = `${cwd}/${RUNS}/r1`;
  return { cwd, dir, ...(await evaluateRubric(dir, { cwd })) };
}

export const axeEntry = (id, impact, ...targets) => ({
  id,
  impact,
  help: `Elements must pass ${id}`,
  nodes: targets.map((target) => ({ target })),
});

export const brief = ({ findings }) =>
  findings.map(({ severity, checkId, locator }) => `${severity} ${checkId} ${locator}`).sort();
