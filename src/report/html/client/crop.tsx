// A part of a screenshot with the fault outlined, and two of them under a slider.
import { useState } from 'preact/hooks';
import { type Box, inflate, intersect, type Size, union } from '../../../core/geometry.js';
import type { Shot, Sighting } from '../data.js';
import { useReport } from './context.js';
import { type Framing, windowOn, windowWidth } from './framing.js';
import type { LoadedPicture } from './report.js';

/** The outline stands clear of the fault, so that it hides none of it. */
const CLEARANCE_PX = 4;

const rectOf = ({ x, y, w, h }: Box) => ({ x, y, width: w, height: h });
const pathOf = ({ x, y, w, h }: Box): string => `M${x} ${y}h${w}v${h}h${-w}z`;

/** At the picture's edge it gives up its clearance, and stays whole. */
export function Outline({ box, scale, picture }: { box: Box; scale: number; picture: Size }) {
  const room = inflate({ x: 0, y: 0, w: picture.width, h: picture.height }, -2 * scale);
  const rect = { ...rectOf(intersect(inflate(box, CLEARANCE_PX * scale), room) ?? box), rx: 2 * scale };
  return (
    <>
      <rect class="halo" {...rect} />
      <rect class="outline" {...rect} />
    </>
  );
}

/** Where the browser's window ends, on a page that is wider. */
export function Edge({ x, height }: { x: number | undefined; height: number }) {
  return x === undefined ? null : <path class="edge" d={`M${x} 0v${height}`} />;
}

interface WindowProps {
  edgeX?: number;
  picture: LoadedPicture;
  view: Box;
  box?: Box;
  scale: number;
  label: string;
}

function Window({ picture, view, box, scale, label, edgeX }: WindowProps) {
  const whole = { x: 0, y: 0, w: picture.width, h: picture.height };
  return (
    <svg class="crop" role="img" aria-label={label} viewBox={`${view.x} ${view.y} ${view.w} ${view.h}`}>
      <image href={picture.url} {...rectOf(whole)} />
      {box && <path class="shade" d={pathOf(whole) + pathOf(inflate(box, CLEARANCE_PX * scale))} />}
      {box && edgeX !== undefined && box.x < edgeX && edgeX < box.x + box.w && (
        <Edge x={edgeX} height={picture.height} />
      )}
      {box && <Outline box={box} scale={scale} picture={picture} />}
    </svg>
  );
}

export function NoPicture({ path, aspect }: { path: string | undefined; aspect?: number }) {
  return (
    <p class="no-picture" style={{ aspectRatio: aspect }}>
      {path ? `This file leaves out the picture, ${path} in the run.` : 'There is no picture.'}
    </p>
  );
}

export function Crop({
  shot,
  framing,
  ...rest
}: {
  shot: Shot;
  framing: Framing;
  label: string;
  edgeX?: number;
}) {
  const picture = useReport().pictureAt(shot.screenshot);
  if (!picture) return <NoPicture path={shot.screenshot} aspect={framing.aspect} />;
  const view = windowOn(picture, shot.box, framing);
  return <Window picture={picture} view={view} box={shot.box} scale={framing.scale} {...rest} />;
}

interface Side {
  picture: LoadedPicture;
  box?: Box;
}

/** One window on both shows a move as a move. When the whole page has shifted, each side follows its own box. */
function windowsOn(before: Side, after: Side, framing: Framing): [Box, Box] {
  const width = Math.max(...[before, after].map(({ picture, box }) => windowWidth(picture, box, framing)));
  const both = before.box && after.box ? union(before.box, after.box) : (after.box ?? before.box);
  const shared = windowOn(after.picture, both, framing);
  const isNear =
    shared.w <= 2 * width && (both?.h ?? 0) <= Math.max(shared.h, before.box?.h ?? 0, after.box?.h ?? 0);
  if (isNear) return [shared, shared];
  return [
    windowOn(before.picture, before.box, framing, width),
    windowOn(after.picture, after.box, framing, width),
  ];
}

function Slider({ before, after, framing }: { before: Side; after: Side; framing: Framing }) {
  const [percent, setPercent] = useState(50);
  const [beforeView, afterView] = windowsOn(before, after, framing);
  const follow = ({ buttons, clientX, currentTarget }: PointerEvent) => {
    const { x, width } = (currentTarget as Element).getBoundingClientRect();
    if (buttons === 1) setPercent(Math.round((100 * (clientX - x)) / width));
  };
  return (
    <div class="slider" style={{ '--split': `${percent}%` }}>
      <div class="side" onPointerMove={follow}>
        <Window {...before} view={beforeView} scale={framing.scale} label="Before the change" />
      </div>
      <div class="side after">
        <Window {...after} view={afterView} scale={framing.scale} label="After the change" />
      </div>
      <label class="track">
        <span>Before</span>
        <input
          type="range"
          aria-label="Before and after"
          aria-valuetext={`${percent}% before`}
          value={percent}
          onInput={(event) => setPercent(event.currentTarget.valueAsNumber)}
        />
        <span>After</span>
      </label>
    </div>
  );
}

/** What shows one sighting: its crop or, for a regression, its before and after. */
export function Proof({ sighting, ...size }: { sighting: Sighting | undefined } & Omit<Framing, 'scale'>) {
  const report = useReport();
  if (!sighting) return <NoPicture path={undefined} aspect={size.aspect} />;
  const { scale, page, edgeX } = report.screenOf(sighting);
  const framing = { ...size, scale };
  const before = report.pictureAt(sighting.baseline?.screenshot);
  const after = before && report.pictureAt(sighting.screenshot);
  if (before && after) {
    return (
      <Slider
        before={{ picture: before, box: sighting.baseline?.box }}
        after={{ picture: after, box: sighting.box }}
        framing={framing}
      />
    );
  }
  const label = sighting.box ? `The fault, outlined on ${page}` : `The top of ${page}`;
  return <Crop shot={sighting} framing={framing} label={label} edgeX={edgeX} />;
}
