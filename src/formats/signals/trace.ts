// journey-trace.yaml: the fields that uxray reads and writes. Others are kept as they are.
import { stringify } from 'yaml';

export const TRACE_FILE = 'journey-trace.yaml';

export interface TraceStep {
  /** From 0. */
  index: number;
  action: string;
  target: string;
  outcome: 'pass' | 'fail' | 'skip';
  /** Empty when there is none. */
  screenshot: string;
  snapshot: string;
  console: string[];
  duration_ms: number;
  error: string | null;
  capture?: { resolution?: string; device_scale_factor?: number; mode?: string };
}

export interface Trace {
  id: string;
  timestamp: string;
  input?: unknown;
  session: string;
  runtime?: unknown;
  /** In ascending `index`. */
  steps: TraceStep[];
  summary: { total_steps: number; passed: number; failed: number; duration_ms: number };
}

export function summaryOf(steps: readonly TraceStep[]): Trace['summary'] {
  const count = (wanted: TraceStep['outcome']) => steps.filter(({ outcome }) => outcome === wanted).length;
  const duration_ms = steps.reduce((sum, step) => sum + step.duration_ms, 0);
  return { total_steps: steps.length, passed: count('pass'), failed: count('fail'), duration_ms };
}

/** Every string is quoted, so that a YAML 1.1 reader takes none for a date, a number or "no". */
export const toYamlText = (value: unknown): string =>
  stringify(value, {
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    doubleQuotedAsJSON: true,
    lineWidth: 0,
    aliasDuplicateObjects: false,
  });
