// Finds the chart object that draws on a canvas, and has its library's reader describe it.
import type { Chart } from '../../../../core/charts.js';
import { chartJs } from './chart-js.js';
import { echarts } from './echarts.js';
import type { Reader } from './reader.js';
import { uPlot } from './uplot.js';

const READERS: Reader<object>[] = [chartJs, echarts, uPlot];
const MAX_DEPTH = 6;
const MAX_OBJECTS = 30_000;
const MAX_KEYS_PER_OBJECT = 80;

/** The page's objects may throw at any touch. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const isSearchable = (value: unknown): value is object =>
  typeof value === 'object' &&
  value !== null &&
  !(value instanceof Node || value instanceof Window || ArrayBuffer.isView(value));

/** Read from descriptors, so that no getter runs. */
function valuesOf(holder: object): unknown[] {
  const isData = Array.isArray(holder) && holder.length > MAX_KEYS_PER_OBJECT;
  const keys = isData ? [] : Object.keys(holder).slice(0, MAX_KEYS_PER_OBJECT);
  return keys.map((key) => Object.getOwnPropertyDescriptor(holder, key)?.value);
}

/** Nearest first. */
function* objectsFrom(roots: readonly unknown[]): Generator<object> {
  const depths = new Map<object, number>();
  const add = (value: unknown, depth: number) => {
    if (isSearchable(value) && !depths.has(value)) depths.set(value, depth);
  };
  for (const root of roots) attempt(() => add(root, 0));
  for (const [holder, depth] of depths) {
    yield holder;
    if (depth === MAX_DEPTH || depths.size > MAX_OBJECTS) continue;
    for (const value of attempt(() => valuesOf(holder)) ?? []) attempt(() => add(value, depth + 1));
  }
}

export function readChart(canvas: HTMLCanvasElement, leads: readonly unknown[]): Chart | undefined {
  const registered = READERS.flatMap((reader) => attempt(() => reader.registered?.(canvas)) ?? []);
  for (const candidate of objectsFrom([...registered, ...leads])) {
    const reader = READERS.find(({ owns }) => attempt(() => owns(candidate, canvas)));
    if (reader) return attempt(() => reader.read(candidate));
  }
  return undefined;
}
