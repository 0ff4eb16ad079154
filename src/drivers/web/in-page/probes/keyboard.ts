export {
  awaitUnhover,
  endHover,
  hoverTriggers,
  readHover,
  showsOnFocus,
  startHover,
} from './keyboard/hover.js';
export { isFocusPulledBack, readFocus, restForPicture } from './keyboard/stop.js';
export * from './keyboard/trial.js';
export { endTabWalk, recallView, startTabWalk } from './keyboard/watch.js';
