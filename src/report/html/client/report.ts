// The run's data and pictures, read from the file, and the indexes that the views share.
import { groupBy } from '../../../core/collections.js';
import type { Size } from '../../../core/geometry.js';
import {
  DATA_ID,
  pictureId,
  type ReportData,
  type Screen,
  type ShownFinding,
  type Sighting,
} from '../data.js';

export interface LoadedPicture extends Size {
  url: string;
}

export interface Report extends ReportData {
  /** The findings of each screen, in the report's order. */
  findingsOn(screen: number): ShownFinding[];
  screenOf(sighting: Pick<Sighting, 'screen'>): Screen;
  pictureAt(path: string | undefined): LoadedPicture | undefined;
}

const NO_SCREEN: Screen = {
  name: '',
  page: 'The run',
  url: '',
  viewport: '',
  scale: 1,
  isInJourney: false,
  tiles: [],
};

function bytesIn(id: string): Uint8Array<ArrayBuffer> {
  const text = atob(document.getElementById(id)?.textContent ?? '');
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export async function loadReport(): Promise<Report> {
  const unpacked = new Blob([bytesIn(DATA_ID)]).stream().pipeThrough(new DecompressionStream('gzip'));
  const data: ReportData = await new Response(unpacked).json();
  const byScreen = groupBy(
    data.findings.flatMap((finding) =>
      Array.from(new Set(finding.sightings.map(({ screen }) => screen)), (screen) => ({ screen, finding })),
    ),
    ({ screen }) => screen,
  );
  const findingsOn = data.screens.map(
    (_, screen) => byScreen.get(screen)?.map(({ finding }) => finding) ?? [],
  );
  // A picture is decoded when it is first shown, and all its crops share one address.
  const urls = new Map<number, string>();
  const urlOf = (index: number) => {
    const url =
      urls.get(index) ?? URL.createObjectURL(new Blob([bytesIn(pictureId(index))], { type: 'image/png' }));
    urls.set(index, url);
    return url;
  };
  return {
    ...data,
    findingsOn: (screen) => findingsOn[screen] ?? [],
    screenOf: ({ screen }) => data.screens[screen] ?? NO_SCREEN,
    pictureAt(path) {
      const picture = path === undefined ? undefined : data.pictures[path];
      if (!picture) return undefined;
      const { source, width, height } = picture;
      return { width, height, url: typeof source === 'string' ? source : urlOf(source) };
    },
  };
}

/** A fault that is wider than this, in CSS pixels, is hard to read in a card. */
const LEGIBLE_WIDTH_PX = 640;

/** The worst sighting whose picture the file has or, of those that measure the same, the one that shows best. */
export function bestOf(report: Report, sightings: readonly Sighting[]): Sighting | undefined {
  const pictured = sightings.filter(({ screenshot }) => screenshot && screenshot in report.pictures);
  const worst = JSON.stringify(pictured[0]?.measured);
  const legible = pictured.filter(
    (one) =>
      one.box &&
      one.box.w / report.screenOf(one).scale <= LEGIBLE_WIDTH_PX &&
      JSON.stringify(one.measured) === worst,
  );
  return legible.find((one) => !report.screenOf(one).state) ?? legible[0] ?? pictured[0] ?? sightings[0];
}
