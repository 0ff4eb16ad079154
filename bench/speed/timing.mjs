// Runs whole processes against the clock.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
export const CLI = beside('../../dist/cli/main.js');

export async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Rejects when the process fails, so that a quick failure never passes for speed. */
export const node = (args, cwd) => promisify(execFile)(process.execPath, args, { cwd, maxBuffer: 2 ** 28 });

const median = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

/** The median seconds of each rival. They take turns, so that a drifting machine favours none. */
export async function race(rivals, rounds) {
  const times = Object.fromEntries(Object.keys(rivals).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, work] of Object.entries(rivals)) times[name].push(await secondsOf(work));
  }
  for (const [name, all] of Object.entries(times)) {
    const range = [Math.min(...all), Math.max(...all)].map((time) => time.toFixed(2)).join(' to ');
    console.log(`  ${name.padEnd(14)} ${median(all).toFixed(2).padStart(7)} s  (${range})`);
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}
