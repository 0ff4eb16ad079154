import { handlersIn } from './handlers.js';

// A local of the function that wraps this script, so nothing is left in the page's world.
declare const uxray: { handlersIn?: typeof handlersIn };
uxray.handlersIn = handlersIn;
