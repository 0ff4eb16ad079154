// A screenshot with numbered boxes on it.
import { uniqueBy } from '../../../core/collections.js';
import { areaOf, type Box, contains, inflate } from '../../../core/geometry.js';
import type { Screen, ShownFinding } from '../data.js';
import { useReport } from './context.js';
import { Edge, NoPicture, Outline } from './crop.js';
import { counted, placeName } from './words.js';

/** A click this near a box, or on its number, selects it. In CSS pixels of the page, as is the next. */
const REACH_PX = 14;
const PIN_RADIUS_PX = 11;
/** More numbers than this would hide the page. The worst findings get them, and the chosen one. */
const MAX_PINS = 40;
/** About the width at which a page is shown. A wider one shrinks, and its numbers must not. */
const SHOWN_WIDTH_PX = 900;

export interface Mark {
  finding: ShownFinding;
  number: number;
  box: Box;
}

interface TileProps {
  screen: Screen;
  path: string;
  marks: Mark[];
  chosen: ShownFinding | undefined;
  onPick(finding: ShownFinding | undefined): void;
}

export function Tile({ screen, path, marks, chosen, onPick }: TileProps) {
  const picture = useReport().pictureAt(path);
  if (!picture) return <NoPicture path={path} />;
  const { width, height } = picture;
  const { scale } = screen;
  const radius = PIN_RADIUS_PX * scale * Math.max(1, width / scale / SHOWN_WIDTH_PX);
  const pinned = new Set(
    uniqueBy(marks, ({ finding }) => finding)
      .slice(0, MAX_PINS)
      .map(({ box }) => box),
  );
  const pick = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const frame = (currentTarget as Element).getBoundingClientRect();
    const zoom = width / frame.width;
    const point = { x: (clientX - frame.x) * zoom, y: (clientY - frame.y) * zoom, w: 0, h: 0 };
    const hits = marks
      .filter(({ box }) => contains(inflate(box, REACH_PX * scale), point))
      .sort((a, b) => areaOf(a.box) - areaOf(b.box))
      .map(({ finding }) => finding);
    // Another click on the same spot goes on to the next box there.
    const distinct = [...new Set(hits)];
    onPick(distinct[((chosen ? distinct.indexOf(chosen) : -1) + 1) % distinct.length]);
  };
  const onTopLast = marks
    .toReversed()
    .sort((a, b) => Number(a.finding === chosen) - Number(b.finding === chosen));
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the list beside it does the same for the keyboard
    <svg
      class={chosen ? 'tile has-chosen' : 'tile'}
      role="img"
      aria-label={`${placeName(screen)}, with ${counted(marks.length, 'outline')}`}
      viewBox={`0 0 ${width} ${height}`}
      style={{ maxWidth: `${width / scale}px` }}
      onClick={pick}
    >
      <image href={picture.url} width={width} height={height} />
      <Edge x={screen.edgeX} height={height} />
      {onTopLast.map(({ finding, number, box }, index) => (
        <g key={index} class={`mark ${finding.severity}${finding === chosen ? ' chosen' : ''}`}>
          <Outline box={box} scale={scale} picture={picture} />
          {(pinned.has(box) || finding === chosen) && (
            <g
              transform={`translate(${Math.max(box.x - radius / 2, radius)} ${Math.max(box.y - radius / 2, radius)})`}
            >
              <circle r={radius} />
              <text font-size={radius * (number > 99 ? 0.9 : 1.2)}>{number}</text>
            </g>
          )}
        </g>
      ))}
    </svg>
  );
}
