// The widths at which a fault shows, on the range that the sweep tries.
import { SWEEP_WIDTHS } from '../../../core/breakpoints.js';
import { uniqueBy } from '../../../core/collections.js';
import type { Sighting } from '../data.js';

const { narrowest, widest } = SWEEP_WIDTHS;
const TICKS = [narrowest, 768, 1024, widest];

const percentAt = (width: number): number =>
  (100 * (Math.min(Math.max(width, narrowest), widest) - narrowest)) / (widest - narrowest);

export function Widths({ sightings }: { sightings: readonly Sighting[] }) {
  const spans = uniqueBy(
    sightings.flatMap(({ widths }) => (widths ? [widths] : [])),
    String,
  ).sort(([a], [b]) => a - b);
  if (spans.length === 0) return null;
  return (
    <div class="widths">
      <p>
        <b>Fails from</b> {spans.map(([from, to]) => `${from} to ${to} px`).join(', and ')}
      </p>
      <div class="strip" aria-hidden="true">
        {spans.map(([from, to]) => (
          <i
            key={`${from}-${to}`}
            style={{ left: `${percentAt(from)}%`, right: `${100 - percentAt(to)}%` }}
          />
        ))}
      </div>
      <div class="ticks" aria-hidden="true">
        {TICKS.map((width) => (
          <span key={width} style={{ left: `${percentAt(width)}%`, translate: `${-percentAt(width)}%` }}>
            {width}
          </span>
        ))}
      </div>
    </div>
  );
}
