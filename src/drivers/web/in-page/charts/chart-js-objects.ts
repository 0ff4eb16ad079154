// The parts of Chart.js that are read. Version 2 keeps an element's looks in `_model`; later ones in `options`.
import type { Sides } from '../../../../core/geometry.js';

export interface Looks {
  x: number;
  y: number;
  width?: number;
  height?: number;
  horizontal?: boolean;
  radius?: number;
  circumference?: number;
  backgroundColor?: unknown;
  borderColor?: unknown;
  borderWidth?: number;
}

export interface Mark extends Looks {
  _model?: Looks;
  options?: Partial<Looks>;
  hidden?: boolean;
}

export interface Meta {
  type: string;
  data: Mark[];
  dataset?: Mark;
  _parsed?: unknown[];
}

export interface Dataset {
  label?: unknown;
  data?: unknown[];
  showLine?: boolean;
}

interface Placing {
  rotation?: number;
  textAlign?: string;
  textBaseline?: string;
  translation?: [number, number];
}

export interface TickItem extends Placing {
  label: unknown;
  font: { string: string; lineHeight: number };
  textOffset: number;
  x?: number;
  y?: number;
  options?: Placing;
}

export interface Title {
  display?: boolean;
  text?: unknown;
  labelString?: unknown;
}

interface Grid {
  display?: boolean;
  drawBorder?: boolean;
  drawOnChartArea?: boolean;
}

export interface Scale {
  type?: string;
  ticks: unknown[];
  /** Since 2.9. */
  _labelItems?: TickItem[] | null;
  _isVisible?(): boolean;
  isHorizontal(): boolean;
  options: {
    type?: string;
    display?: unknown;
    ticks: { display?: boolean };
    grid?: Grid;
    gridLines?: Grid;
    border?: { display?: boolean };
    title?: Title;
    scaleLabel?: Title;
  };
}

export interface Legend {
  options: { display?: boolean };
  legendItems?: { text: unknown; fillStyle?: unknown; strokeStyle?: unknown; hidden?: boolean }[];
  legendHitBoxes?: { left: number; top: number; width: number; height: number }[];
}

export interface ChartJs {
  canvas: unknown;
  width: number;
  height: number;
  /** Before 2.6, the canvas and its size are here. */
  chart?: Pick<ChartJs, 'canvas' | 'width' | 'height'>;
  chartArea?: Sides;
  data: { labels?: unknown[]; datasets: Dataset[] };
  scales?: Record<string, Scale>;
  legend?: Legend;
  config: { type: string; plugins?: unknown[]; options?: { animation?: { onComplete?: unknown } } };
  options: { title?: Title; plugins?: { title?: Title; subtitle?: Title } };
  getDatasetMeta(index: number): Meta;
  isDatasetVisible(index: number): boolean;
  getDataVisibility?(index: number): boolean;
}
