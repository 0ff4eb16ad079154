// Which web fonts did not come, and why. Other faults of type follow from that.
import { groupBy } from '../../core/collections.js';
import type { ConsoleEvent, NetworkEvent } from '../../core/events.js';
import type { WebFace } from '../../core/fonts.js';
import { familiesOf } from '../../facts/lettering.js';
import type { PageNode } from '../../facts/page.js';
import type { CheckInput } from '../check.js';
import { troubleOf, withheld } from '../requests.js';

const UNDECODABLE = /^Failed to decode downloaded font: (data:|\S+)/;

export interface FontTrouble {
  url: string;
  /** Undefined for a request that uxray withheld. */
  reason: string | undefined;
}

export interface LostFamily {
  family: string;
  troubles: [FontTrouble, ...FontTrouble[]];
}

export const fontSymptom = (family: string): string => `font ${family.toLowerCase()}`;

/** The symptom that a fault in the node's text is, should its first font have failed. */
export const fontSymptomOf = (node: PageNode): string => fontSymptom(familiesOf(node)[0] ?? '');

export const FONTS_WITHHELD = withheld('A font or a style sheet');

/** With a font or a style sheet withheld, text may be drawn in a font that no visitor gets. */
export const areFontsWithheld = (network: readonly NetworkEvent[]): boolean =>
  network.some(({ outcome, type }) => outcome === 'withheld' && (type === 'font' || type === 'stylesheet'));

function troublesIn(network: readonly NetworkEvent[], console: readonly ConsoleEvent[]): FontTrouble[] {
  const requests = network
    .filter(({ type }) => type === 'font')
    .flatMap((request): FontTrouble[] => {
      const { url, outcome } = request;
      const reason = outcome === 'open' ? 'it never arrived' : troubleOf(request);
      return reason || outcome === 'withheld' ? [{ url, reason }] : [];
    });
  const files = console.flatMap(({ text }) => UNDECODABLE.exec(text)?.[1] ?? []);
  return [...requests, ...files.map((url) => ({ url, reason: 'not a font that the browser can read' }))];
}

/** The troubles of a face whose rule cannot be read are among those that no other face accounts for. */
function troublesOf(face: WebFace, faces: readonly WebFace[], all: readonly FontTrouble[]): FontTrouble[] {
  const { urls } = face;
  if (urls) return all.filter(({ url }) => urls.includes(url));
  const unclaimed = all.filter(({ url }) => !faces.some((other) => other.urls?.includes(url)));
  const plain = (text: string) => text.toLowerCase().replace(/[^a-z\d]/g, '');
  const named = unclaimed.filter(({ url }) => plain(url).includes(plain(face.family)));
  return named.length > 0 ? named : unclaimed;
}

/**
 * The families of one document with a face that did not load. A face's status is not proof enough: one that
 * only names a local font, or that `font-display` gave up on, ends in `error` too.
 */
export function lostFamiliesOf(
  root: PageNode,
  { network, console, ask }: CheckInput<'network' | 'console'>,
): LostFamily[] {
  const all = troublesIn(network, console);
  const faces = (all.length > 0 && ask('faces', { node: root.index })) || [];
  const loaded = new Set(faces.filter(({ status }) => status === 'loaded').map(({ key }) => key));
  const lost = faces.filter(({ key }) => !loaded.has(key));
  return [...groupBy(lost, ({ family }) => family)].flatMap(([family, [face]]) => {
    const [first, ...rest] = troublesOf(face, faces, all);
    return first ? [{ family, troubles: [first, ...rest] }] : [];
  });
}
