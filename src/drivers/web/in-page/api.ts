// Every function that the driver can call in a frame's isolated world.

export * from './aim.js';
export * from './axe.js';
export { measureTrace } from './charts/trace.js';
export * from './colour-rules.js';
export * from './fonts.js';
export * from './glimpses.js';
export * from './keyboard.js';
export * from './lazy.js';
export * from './links.js';
export * from './loan.js';
export * from './longhands.js';
export * from './motion.js';
export * from './observe.js';
export * from './pictures.js';
export * from './probes/contrast.js';
export * from './probes/keyboard.js';
export * from './probes/time.js';
export * from './probes/zoom.js';
export { followScripts, readPulse, readPulseAfterFrame } from './pulse.js';
export { nextFrame } from './roots.js';
export * from './slide.js';
export * from './states.js';
export * from './stress.js';
