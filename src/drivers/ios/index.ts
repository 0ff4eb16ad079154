export { type NativeScreen, openSimulator, type Simulator } from './simulator.js';
export { NATIVE_CHECKS } from './snapshot.js';
export { UnhealthyError } from './unhealthy.js';
