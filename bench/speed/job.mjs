// What a peer's process is asked to do.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const job = JSON.parse(process.argv[2]);

export const importPeer = (name) =>
  import(pathToFileURL(createRequire(join(job.peers, 'package.json')).resolve(name)));

export async function inPairs(work) {
  const queue = job.urls.entries();
  const worker = async () => {
    for (const [index, url] of queue) await work(url, index);
  };
  await Promise.all([worker(), worker()]);
}
