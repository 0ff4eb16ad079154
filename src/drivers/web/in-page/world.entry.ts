import * as api from './api.js';

Object.assign(globalThis, { uxray: api });
