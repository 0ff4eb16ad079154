// The three evidence files of a page that the browser has arrived at.
import type { Box } from '../../core/geometry.js';
import type { Snapshot } from '../../core/snapshot.js';
import { plural } from '../../core/text.js';
import { bareUrl } from '../../core/url.js';
import { ariaSnapshotOf } from '../../drivers/web/aria.js';
import { type FullPage, photographAsOne } from '../../drivers/web/full-page.js';
import { computedStyleOf, elementsToReview } from '../../drivers/web/measure.js';
import { redactPatterns } from '../../drivers/web/secrets.js';
import { addNote, type Tab } from '../../drivers/web/tab.js';
import { type Page, pageOf } from '../../facts/page.js';
import { selectorOf } from '../../facts/selector.js';
import { isVisible, paintedPart } from '../../facts/visibility.js';
import type { ComputedStyles, MeasuredElement } from '../../formats/capture/computed-styles.js';
import type { CaptureFiles } from '../../formats/capture/folder.js';
import { EVIDENCE_FILES } from '../../formats/capture/layout.js';
import type { Redactor } from '../../formats/capture/redact.js';
import { CaptureBlocked } from '../../formats/capture/summary.js';
import { encodePng } from '../../io/image.js';
import { toJsonText } from '../../io/json.js';
import { driven, type View, type Visit } from './view.js';

/** About 3 MB of JSON, which is already more than a reviewer reads. */
const MAX_MEASURED_ELEMENTS = 2000;
const OPEN_REQUESTS_NAMED = 3;
const RGBA = 4;

export interface CapturedEvidence extends FullPage {
  files: CaptureFiles;
}

/** Where the page shows a login value. The driver has already marked the password in the snapshot. */
function echoesOn(page: Page, redactor: Redactor): Box[] {
  const reveals = (text = '') => redactor.reveals(text) || text.includes('[redacted]');
  return page.nodes
    .filter((node) => (reveals(node.text) || reveals(node.value)) && isVisible(node))
    .flatMap((node) => {
      const lines = node.lines?.filter(({ start, length }) =>
        redactor.reveals(node.text?.slice(start, start + length) ?? ''),
      );
      const boxes = lines?.length && !node.text?.includes('[redacted]') ? lines : (node.lines ?? [node.box]);
      return boxes.flatMap((box) => paintedPart(node, box) ?? []);
    });
}

/** Selectors made from it avoid the attributes that hold a login value, and so need no redaction. */
function withoutEchoes(snapshot: Snapshot, redactor: Redactor): Snapshot {
  const nodes = snapshot.nodes.map((node) => {
    const attrs = Object.entries(node.attrs ?? {}).filter(([, value]) => !redactor.reveals(value));
    return { ...node, attrs: Object.fromEntries(attrs) };
  });
  return { ...snapshot, nodes };
}

async function measure(
  tab: Tab,
  { live, page, targets }: View,
  redactor: Redactor,
): Promise<MeasuredElement[]> {
  const wanted = elementsToReview(page, targets);
  if (wanted.length > MAX_MEASURED_ELEMENTS) {
    addNote(
      tab,
      `Measured ${MAX_MEASURED_ELEMENTS} of ${wanted.length} elements. Those of --target come first.`,
    );
  }
  const anonymous = pageOf(withoutEchoes(live.snapshot, redactor)).nodes;
  const measured: MeasuredElement[] = [];
  for (const el of wanted.slice(0, MAX_MEASURED_ELEMENTS).sort((a, b) => a.index - b.index)) {
    const styles = await computedStyleOf(live, el);
    if (!styles || !el.box) {
      addNote(tab, 'Some elements left the page before their styles were read.');
      continue;
    }
    const { selector, frames } = selectorOf(anonymous[el.index] ?? el);
    const image = redactor.text(tab.secrets.redactPage(styles['background-image'] ?? ''));
    measured.push({
      selector,
      ...(frames.length > 0 && { frames }),
      box: { x: el.box.x, y: el.box.y, width: el.box.w, height: el.box.h },
      styles: { ...styles, 'background-image': image.replace(/(data:[^,]*,)[^"]{64,}/g, '$1…') },
    });
  }
  return measured;
}

function noteOpenRequests(tab: Tab): void {
  const open = [
    ...new Set(
      tab.traffic.network.filter(({ outcome }) => outcome === 'open').map(({ url }) => bareUrl(url)),
    ),
  ];
  if (open.length === 0) return;
  const named = open.slice(0, OPEN_REQUESTS_NAMED).join(', ');
  addNote(
    tab,
    `The network never went idle: captured with ${plural(open.length, 'request')} open (${named}).`,
  );
}

/** Every pixel equals the one before it. */
const isOneColour = ({ image: { data } }: FullPage): boolean =>
  Buffer.compare(data.subarray(RGBA), data.subarray(0, -RGBA)) === 0;

export async function collectEvidence(
  { tab, url }: Visit,
  view: View,
  redactor: Redactor,
): Promise<CapturedEvidence> {
  const inTime = <T>(work: () => Promise<T>) =>
    driven(tab, 'incomplete_artifacts', 2 * tab.settings.timeout, work);
  const echoes = echoesOn(view.page, redactor);
  const picture = await inTime(() => photographAsOne(tab, view.live.snapshot, echoes));
  if (picture.masks.length === 0 && isOneColour(picture)) {
    throw new CaptureBlocked(
      'unexpected_content',
      `${url} is blank. Check the app, or wait for it with --wait-for.`,
    );
  }
  if (echoes.length > 0)
    addNote(tab, `Painted over ${plural(echoes.length, 'place')} where the page shows a credential.`);
  for (const { kind, note } of view.live.notSeen) if (kind !== 'mask') addNote(tab, note);
  noteOpenRequests(tab);

  const elements = await inTime(() => measure(tab, view, redactor));
  const styles: ComputedStyles = { url: redactPatterns(url), viewport: tab.viewport, elements };
  const aria = await inTime(() => ariaSnapshotOf(tab, { refs: true }));
  const files = {
    [EVIDENCE_FILES.screenshot]: await encodePng(picture.image),
    [EVIDENCE_FILES.styles]: toJsonText(styles),
    [EVIDENCE_FILES.aria]: redactor.aria(aria),
  };
  return { ...picture, files };
}
