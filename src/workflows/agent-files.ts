// An agent over MCP has values where the commands have files.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { digestOf } from '../core/fingerprint.js';
import { slugOf } from '../core/text.js';
import { toJsonText } from '../io/json.js';
import { readBytes, readText } from '../io/read.js';
import { writeAtomic } from '../io/write.js';
import { ignoredFolder } from '../store/ignored-folder.js';
import { type ApplyOptions, type ApplyResult, applyAnswers } from './judge.js';
import { lightened, type ModelPicture } from './model-picture.js';
import { VERDICT_FILE } from './verify/files.js';

const IMAGE_LINE = /^- (Image \d+: .*), in the file \.\.\/(images\/[0-9a-f]+\.png)$/gm;

/** A folder that git ignores, the same for the same `content`. */
export async function scratchFolder(cwd: string, kind: string, content: string): Promise<string> {
  return join(await ignoredFolder(cwd, 'cache'), kind, digestOf(content));
}

/** Writes steps as a journey file, which stays so that a recheck can walk it again. */
export async function storeJourney(cwd: string, name: string, steps: readonly unknown[]): Promise<string> {
  const text = toJsonText({ name, steps });
  const file = join(await scratchFolder(cwd, 'journeys', text), `${slugOf(name) || 'journey'}.yaml`);
  await writeAtomic(file, text);
  return file;
}

/** The pictures keep their size, since an answer's positions are in their pixels. */
export async function readQuestion(file: string): Promise<{ text: string; pictures: ModelPicture[] }> {
  const text = await readText(file);
  const paths = Array.from(text.matchAll(IMAGE_LINE), ([, , path = '']) => join(dirname(file), '..', path));
  const pictures = await Promise.all(paths.map(async (path) => lightened(await readBytes(path))));
  return { text: text.replace(IMAGE_LINE, '- $1').trimEnd(), pictures };
}

/** `applyAnswers`, and the verdict if the questions were those of `verify`. */
export async function giveAnswers(
  run: string | undefined,
  answers: Record<string, unknown>,
  options: Omit<ApplyOptions, 'answers'>,
): Promise<ApplyResult & { verdictXml?: string }> {
  const scratch = await mkdtemp(join(tmpdir(), 'uxray-answers-'));
  try {
    const file = join(scratch, 'answers.json');
    await writeFile(file, toJsonText(answers));
    const result = await applyAnswers(run, { ...options, answers: file });
    if (!result.merged.includes('verify')) return result;
    return { ...result, verdictXml: await readText(join(dirname(result.folder), VERDICT_FILE)) };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
