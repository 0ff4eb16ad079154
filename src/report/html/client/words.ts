import { plural } from '../../../core/text.js';
import type { Screen } from '../data.js';

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** For a persona that is known only by its key. */
export const personaName = (key: string): string => capitalised(key.replaceAll('-', ' '));

export const sizeName = (viewport: string): string => viewport.replace('x', '×');

export const placeName = ({ page, viewport }: Screen): string =>
  viewport ? `${page} at ${sizeName(viewport)}` : page;

export const SOURCE_NAMES: Record<string, string> = {
  measured: 'Measured',
  axe: 'axe-core',
  model: 'A model’s opinion',
};

const UNITS: Record<string, string> = { Px: ' px', Ms: ' ms', Percent: '%', Deg: '°' };

/** `overflowPx` and 41 become "Overflow" and "41 px". */
export function measurementOf(name: string, value: string | number | boolean): [string, string] {
  const [, stem = name, unit = ''] =
    (typeof value === 'number' && name.match(/^(.+)(Px|Ms|Percent|Deg)$/)) || [];
  const label = capitalised(stem.replace(/(?<=[a-z\d])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
  return [label, typeof value === 'boolean' ? (value ? 'yes' : 'no') : `${value}${UNITS[unit] ?? ''}`];
}

export const durationOf = (ms: number): string =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

export const counted = (count: number, one: string): string =>
  plural(count, one).replace(/^\d+ /, `${count.toLocaleString('en')}\u00a0`);
