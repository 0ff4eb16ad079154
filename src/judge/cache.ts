// Answers by content, across jobs. It only saves money, so a cache that cannot be written is no error.
import { join } from 'node:path';
import { digestOf } from '../core/fingerprint.js';
import { toJsonText } from '../io/json.js';
import { kindOfPath } from '../io/read.js';
import { writeAtomic } from '../io/write.js';
import { type AnswerRecord, JUDGE_VERSION, readRecord } from './folder.js';

export interface Cache {
  get(id: string, model: string): Promise<AnswerRecord | undefined>;
  put(id: string, record: AnswerRecord): Promise<void>;
}

/** `source` is who answers: two servers may give one name to different models. */
export function openCache(cwd: string, source: string): Cache {
  const root = join(cwd, '.uxray', 'cache');
  const pathOf = (id: string, model: string) =>
    join(root, `judge-v${JUDGE_VERSION}`, `${id}-${digestOf(`${source}\n${model}`)}.json`);

  async function put(id: string, record: AnswerRecord): Promise<void> {
    const gitignore = join(root, '.gitignore');
    if (!(await kindOfPath(gitignore))) await writeAtomic(gitignore, '*\n');
    await writeAtomic(pathOf(id, record.asked), toJsonText(record));
  }
  return {
    get: (id, model) => readRecord(pathOf(id, model)),
    put: (id, record) => put(id, record).catch(() => {}),
  };
}
