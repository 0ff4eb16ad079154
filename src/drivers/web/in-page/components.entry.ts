import { hasRenderers, renderersOf } from './components.js';

// A local of the function that wraps this script, so nothing is left in the page's world.
declare const uxray: { renderersOf?: typeof renderersOf; hasRenderers?: typeof hasRenderers };
uxray.renderersOf = renderersOf;
uxray.hasRenderers = hasRenderers;
