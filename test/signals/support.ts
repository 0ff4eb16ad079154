import { stringify } from 'yaml';
import { png } from '../support/pictures.js';

export const NO_POLICY = { checks: {}, ignore: [] };

export const blank = () => png(120, 120, () => [255, 255, 255]);
/** A white screen with a dark line at `row`. */
export const screen = (row) => png(120, 120, (_x, y) => (y === row ? [0, 0, 0] : [255, 255, 255]));

export const step = (index, fields = {}) => ({
  index,
  action: 'verify',
  target: 'the page',
  outcome: 'pass',
  console: [],
  duration_ms: 10,
  ...fields,
});

export const traceText = (steps, fields = {}) =>
  stringify({
    id: 'trace-1',
    timestamp: '2026-03-01T10:00:00Z',
    input: { kind: 'freeform', url: 'http://localhost/', goal: 'Order' },
    session: 'order',
    runtime: { backend: 'cli', version: '1' },
    steps,
    summary: { total_steps: steps.length, passed: 0, failed: 0, duration_ms: 70 },
    ...fields,
  });
