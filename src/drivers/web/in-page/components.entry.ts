import { renderersOf } from './components.js';

// A local of the function that wraps this script, so nothing is left in the page's world.
declare const uxray: { renderersOf?: typeof renderersOf };
uxray.renderersOf = renderersOf;
