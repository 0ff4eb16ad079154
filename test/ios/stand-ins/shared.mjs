// What the stand-ins share: the test's scenario, and the log of what they were asked.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const dir = process.env.STAND_IN_DIR;
export const scenario = JSON.parse(readFileSync(join(dir, 'scenario.json'), 'utf8'));
export const log = (entry) => appendFileSync(join(dir, 'calls.jsonl'), `${JSON.stringify(entry)}\n`);
export const hang = () => new Promise(() => setInterval(() => {}, 1000));
