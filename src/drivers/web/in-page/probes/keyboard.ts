export {
  awaitUnhover,
  endHover,
  hoverTriggers,
  readHover,
  showsOnFocus,
  startHover,
} from './keyboard/hover.js';
export { isFocusPulledBack, readFocus, restForPicture, startLap } from './keyboard/lap.js';
export * from './keyboard/trial.js';
export { endTabWalk, recallView, startTabWalk } from './keyboard/watch.js';
