import { defineCheck, fail } from '../../check.js';
import { animatedMotionsOf, outermost } from './motions.js';

export const unreducedMotion = defineCheck({
  id: 'unreduced-motion',
  title: 'An animation ignores the wish for reduced motion',
  category: 'accessibility',
  severity: 'low',
  why: 'Motion makes some people dizzy or sick, and they have told their system so.',
  fix: 'Switch the animation off inside `@media (prefers-reduced-motion: reduce)`.',
  needs: ['page'],
  probes: true,
  yieldsTo: ['endless-motion'],

  *run({ page, ask }) {
    const kept = animatedMotionsOf(page, ask).filter(
      ({ does, animation }) => does === 'moves' && animation?.survivesReduction,
    );
    for (const { node, animation } of outermost(kept)) {
      const travelPx = animation?.travelPx ?? 0;
      yield fail(node, {
        summary: `It still moves by ${travelPx} px under \`prefers-reduced-motion: reduce\`.`,
        measured: { travelPx },
        magnitude: travelPx,
        suspects: [{ node, properties: ['animation-name'] }],
      });
    }
  },
});
