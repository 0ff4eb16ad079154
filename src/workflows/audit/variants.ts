// A page under other conditions than it was opened in: at every width, and with longer labels. Quick looks
// find what breaks. Only a state in which something does is captured, as a step of its own.
import { examine } from '../../checks/engine/examine.js';
import { isDesigned } from '../../checks/variants.js';
import { toPixels } from '../../core/geometry.js';
import type { Step, Variant } from '../../core/run.js';
import { breakpointsOf, resizeTo, widthAnswerers } from '../../drivers/web/answers/widths.js';
import { guarded } from '../../drivers/web/blocked.js';
import { photograph } from '../../drivers/web/screenshot.js';
import { takeSnapshot } from '../../drivers/web/snapshot.js';
import { startVigil, waitUntilStill } from '../../drivers/web/stillness.js';
import { withLongerLabels } from '../../drivers/web/stress.js';
import type { Tab } from '../../drivers/web/tab.js';
import { locatorOf } from '../../facts/locator.js';
import { pageOf } from '../../facts/page.js';
import { wrappedRowsOf } from '../../facts/rows.js';
import { decodeImage } from '../../io/image.js';
import { blankStep } from '../run/plan-steps.js';
import { type AuditContext, type Audited, auditState } from './state.js';
import { firstWidths, nextWidth, type Sightings, spansOf, witnessesFor } from './sweep-search.js';

/** Bisection stops after this many looks, or this many page time-outs, and leaves the ranges less exact. */
const MAX_LOOKS = 160;
const SWEEP_TIMEOUTS = 2;
const MAX_WITNESSES = 16;
const STILLNESS_MS = 2500;

function variantStep(base: Step, tab: Tab, name: string, variant: Variant): Step {
  return { ...blankStep(base, tab.viewport, () => name), index: base.index, variant };
}

/** The fingerprints of what is wrong just now, without storing anything. */
function look({ examiner, settings }: AuditContext, tab: Tab, base: Step, kind: Variant['kind']) {
  return guarded(tab, settings.timeout, async () => {
    const live = await takeSnapshot(tab);
    const { snapshot } = live;
    const step = variantStep(base, tab, base.name, { kind, of: base.name });
    const { breakpoints, layoutAt } = widthAnswerers(tab, live);
    const { observations } = await examine(
      { step, snapshot, answers: {} },
      examiner,
      async ({ kind, params }) => {
        if (kind === 'breakpoints') return breakpoints(params);
        if (kind === 'layoutAt') return layoutAt(params);
        if (kind !== 'pixels') return undefined;
        const area = toPixels(params.box);
        return area.w * area.h > 0
          ? decodeImage(await photograph(tab, snapshot, area), 'a screenshot')
          : null;
      },
    );
    return { observations, page: pageOf(snapshot) };
  });
}

async function witness(context: AuditContext, tab: Tab, step: Step): Promise<Audited> {
  await guarded(tab, context.settings.timeout, () => waitUntilStill(tab, startVigil(STILLNESS_MS)));
  return { step, report: await auditState(context, tab, step) };
}

/** What breaks when labels grow. `base` is the page as it was, whose own faults are not reported again. */
export function stressText(context: AuditContext, tab: Tab, base: Audited): Promise<Audited[]> {
  const known = new Set(base.report?.observations.map(({ fingerprint }) => fingerprint));
  return withLongerLabels(tab, async () => {
    await guarded(tab, context.settings.timeout, () => waitUntilStill(tab, startVigil(STILLNESS_MS)));
    const { observations } = await look(context, tab, base.step, 'long-text');
    const fresh = observations.filter(({ fingerprint }) => !known.has(fingerprint));
    if (fresh.length === 0) return [];
    const faults = Object.fromEntries(fresh.map(({ fingerprint }) => [fingerprint, {}]));
    const variant = { kind: 'long-text', of: base.step.name, faults } as const;
    return [await witness(context, tab, variantStep(base.step, tab, `${base.step.name}.long-text`, variant))];
  });
}

/** What breaks at any width, with the widths at which it does. */
export async function sweep(context: AuditContext, tab: Tab, { step: base }: Audited): Promise<Audited[]> {
  const { timeout } = context.settings;
  const resize = (width: number) => guarded(tab, timeout, () => resizeTo(tab, width));
  const sightings: Sightings = new Map();
  const checkOf = new Map<string, string>();
  const lookAt = async (width: number) => {
    await resize(width);
    const { observations, page } = await look(context, tab, base, 'sweep');
    for (const { fingerprint, check } of observations) checkOf.set(fingerprint, check);
    // A lone item may be off its row for only a few pixels, just where the row starts to wrap.
    const wraps = wrappedRowsOf(page).map(({ container }) => `wraps ${locatorOf(container)}`);
    sightings.set(width, new Set([...observations.map(({ fingerprint }) => fingerprint), ...wraps]));
  };

  const deadline = Date.now() + SWEEP_TIMEOUTS * timeout * 1000;
  for (const width of firstWidths(await guarded(tab, timeout, () => breakpointsOf(tab)))) await lookAt(width);
  for (let width = nextWidth(sightings); width !== undefined; width = nextWidth(sightings)) {
    if (sightings.size >= MAX_LOOKS || Date.now() > deadline) {
      base.notSeen.push({
        kind: 'sweep',
        note: 'The sweep ran out of time, so some faults may reach a little beyond their widths.',
      });
      break;
    }
    await lookAt(width);
  }

  const spans = spansOf(sightings).filter(({ key, widths }) => {
    const check = checkOf.get(key);
    return check !== undefined && !isDesigned(check, widths);
  });
  const witnesses = witnessesFor(spans, sightings);
  if (witnesses.length > MAX_WITNESSES) {
    base.notSeen.push({
      kind: 'sweep',
      note: `The sweep found faults at more than ${MAX_WITNESSES} separate widths, and left the rest out.`,
    });
  }
  const audited = [];
  for (const { width, spans: shown } of witnesses.slice(0, MAX_WITNESSES).sort((a, b) => b.width - a.width)) {
    await resize(width);
    const faults = Object.fromEntries(shown.map(({ key, widths }) => [key, { widths }]));
    const variant = { kind: 'sweep', of: base.name, faults } as const;
    audited.push(await witness(context, tab, variantStep(base, tab, `${base.name}.at-${width}`, variant)));
  }
  return audited;
}
