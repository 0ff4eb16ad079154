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
    findingsOn: (screen) => byScreen.get(screen)?.map(({ finding }) => finding) ?? [],
    screenOf: ({ screen }) => data.screens[screen] ?? NO_SCREEN,
    pictureAt(path) {
      const picture = path === undefined ? undefined : data.pictures[path];
      if (!picture) return undefined;
      const { source, width, height } = picture;
      return { width, height, url: typeof source === 'string' ? source : urlOf(source) };
    },
  };
}

/** The worst of `sightings` whose picture the file has, or else the worst. */
export const bestOf = (report: Report, sightings: readonly Sighting[]): Sighting | undefined =>
  sightings.find(({ screenshot }) => screenshot !== undefined && screenshot in report.pictures) ??
  sightings[0];
