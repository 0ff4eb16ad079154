import type { Reading } from '../../core/criteria.js';

export type Measurement = Omit<Reading, 'kind'>;

export const passed = (summary: string): Measurement => ({ status: 'passed', summary });
export const failed = (summary: string): Measurement => ({ status: 'failed', summary });
export const unmeasured = (summary: string): Measurement => ({ status: 'unmeasured', summary });
