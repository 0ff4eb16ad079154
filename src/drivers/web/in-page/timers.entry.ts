import { watchTimers } from './timers.js';

watchTimers();
