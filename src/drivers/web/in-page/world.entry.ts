import * as api from './api.js';
import { mendTimers } from './scriptless.js';

// The driver enters a document again when its address changes, and what we remember of it must stay.
if (!Object.hasOwn(globalThis, 'uxray')) {
  mendTimers();
  Object.assign(globalThis, { uxray: api });
}
