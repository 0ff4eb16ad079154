import * as api from './api.js';
import { mendTimers } from './scriptless.js';

mendTimers();
Object.assign(globalThis, { uxray: api });
