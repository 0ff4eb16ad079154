// A screenshot with numbered boxes on it.
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { uniqueBy } from '../../../core/collections.js';
import { areaOf, type Box, contains, inflate, type Point } from '../../../core/geometry.js';
import type { Screen, ShownFinding } from '../data.js';
import { useReport } from './context.js';
import { Edge, NoPicture, Outline } from './crop.js';
import { counted, placeName } from './words.js';

/** In pixels of the reader's screen, however far the page is shrunk. A click that reaches a number selects its box. */
const PIN_RADIUS_PX = 11;
const PIN_TEXT_PX = 12;
const REACH_PX = 17;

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

/** By its mark, the centre of each number that has room. The chosen finding comes first, and then the worst. */
function placePins(
  marks: readonly Mark[],
  chosen: ShownFinding | undefined,
  radius: number,
): Map<Mark, Point> {
  const pins = new Map<Mark, Point>();
  const wanted = [
    ...marks.filter(({ finding }) => finding === chosen),
    ...uniqueBy(marks, ({ finding }) => finding),
  ];
  for (const mark of wanted) {
    const [x, y] = [Math.max(mark.box.x - radius / 2, radius), Math.max(mark.box.y - radius / 2, radius)];
    if ([...pins.values()].every((pin) => Math.hypot(pin.x - x, pin.y - y) > 2 * radius))
      pins.set(mark, { x, y });
  }
  return pins;
}

function useWidthOf(element: RefObject<Element | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

export function Tile({ screen, path, marks, chosen, onPick }: TileProps) {
  const picture = useReport().pictureAt(path);
  const frame = useRef<HTMLDivElement>(null);
  const shownWidth = useWidthOf(frame);
  if (!picture) return <NoPicture path={path} />;
  const { width, height } = picture;
  const { scale } = screen;
  /** Picture pixels per pixel of the reader's screen. */
  const zoom = shownWidth ? width / shownWidth : scale;
  const pins = placePins(marks, chosen, PIN_RADIUS_PX * zoom);

  const pick = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const origin = (currentTarget as Element).getBoundingClientRect();
    const point = { x: (clientX - origin.x) * zoom, y: (clientY - origin.y) * zoom, w: 0, h: 0 };
    const [pinned] =
      [...pins].find(([, { x, y }]) => Math.hypot(x - point.x, y - point.y) <= PIN_RADIUS_PX * zoom) ?? [];
    if (pinned && pinned.finding !== chosen) return onPick(pinned.finding);
    const hits = marks
      .filter(({ box }) => contains(inflate(box, REACH_PX * zoom), point))
      .sort((a, b) => areaOf(a.box) - areaOf(b.box));
    // Another click on the same spot goes on to the next box there.
    const findings = [...new Set(hits.map(({ finding }) => finding))];
    onPick(findings[((chosen ? findings.indexOf(chosen) : -1) + 1) % findings.length]);
  };
  const styleOf = ({ finding }: Mark) => `${finding.severity}${finding === chosen ? ' chosen' : ''}`;
  return (
    <div class={chosen ? 'tile has-chosen' : 'tile'} style={{ maxWidth: `${width / scale}px` }} ref={frame}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the list beside it does the same for the keyboard */}
      <svg
        role="img"
        aria-label={`${placeName(screen)}, with ${counted(marks.length, 'outline')}`}
        viewBox={`0 0 ${width} ${height}`}
        onClick={pick}
      >
        <image href={picture.url} width={width} height={height} />
        <Edge x={screen.edgeX} height={height} />
        {marks.toReversed().map((mark, index) => (
          <g key={index} class={`mark ${styleOf(mark)}`}>
            <Outline box={mark.box} scale={scale} picture={picture} />
          </g>
        ))}
        {Array.from(pins, ([mark, { x, y }]) => (
          <g
            key={`${x} ${y}`}
            class={`number ${styleOf(mark)}`}
            transform={`translate(${x} ${y}) scale(${zoom})`}
          >
            <circle r={PIN_RADIUS_PX} />
            <text font-size={PIN_TEXT_PX}>{mark.number}</text>
          </g>
        ))}
      </svg>
    </div>
  );
}
