// Turns what was recorded into the `Interaction` that is stored.
import { EFFECTS, type Interaction } from '../../../core/interaction.js';
import type { PageNode } from '../../../facts/page.js';
import { saysWorking } from '../../../facts/words/progress.js';
import type { Landmark } from '../in-page/observe.js';
import type { LiveSnapshot } from '../snapshot.js';
import type { Happening } from '../tab.js';
import { keyOf, nodeAt } from './actor.js';
import { begunIn, currentReadings, showsProgress, type Watch } from './observe-rest.js';

export interface Observed {
  watch: Watch;
  before: LiveSnapshot;
  target: PageNode | undefined;
  /** The address key of each. */
  landmarks: Map<Landmark, string>;
  happenings: Happening[];
  watchedMs: number;
}

/** The longest that one of the action's requests or timers had taken by a time. */
function waitMsAt(watch: Watch, at: number): number {
  const requests = begunIn(watch).map(
    ({ startedAt, answeredAt = at }) => Math.min(answeredAt, at) - startedAt - watch.stalledMs,
  );
  const timers = currentReadings(watch).flatMap(({ fired }) =>
    fired.map(([firedAt, delayMs]) => (firedAt <= at ? delayMs : 0)),
  );
  return Math.round(Math.max(0, ...requests, ...timers));
}

export function summarise(
  { watch, before, target, landmarks, happenings, watchedMs }: Observed,
  after: LiveSnapshot,
): Interaction {
  const { hasNewDocument } = watch;
  const [all, current] = [[...watch.readings.values()], currentReadings(watch)];
  const indexIn = (live: LiveSnapshot, landmark: Landmark) =>
    nodeAt(live, landmarks.get(landmark) ?? '')?.index;
  const texts = all.flatMap((reading) =>
    reading.texts.map((text) => ({ ...text, isShowing: text.isShowing && current.includes(reading) })),
  );
  const working = texts.filter(({ text }) => saysWorking(text));
  const effects = [...all.flatMap((reading) => reading.effects), ...happenings.map(({ kind }) => kind)];

  const interaction: Interaction = {
    navigation: hasNewDocument
      ? 'document'
      : before.snapshot.url === after.snapshot.url
        ? undefined
        : 'route',
    calls: begunIn(watch).flatMap(({ isApi, method, url, outcome, status }) =>
      isApi ? { method, url, status, outcome: status === undefined ? outcome : 'answered' } : [],
    ),
    glimpses: texts.flatMap(({ text, isToast, isShowing }) =>
      isShowing || saysWorking(text) ? [] : { text, isToast },
    ),
    announcements: all.flatMap(({ announcements }) => announcements),
    dialogs: happenings.flatMap(({ kind, text }) => (kind === 'dialog' ? text : [])),
    effects: EFFECTS.filter((effect) => effects.includes(effect)),
  };
  if (current.some(showsProgress)) {
    const words = working.find(({ isShowing }) => isShowing)?.text;
    interaction.progress = {
      unendedMs: watchedMs,
      node: indexIn(after, 'busy') ?? indexIn(after, `text ${words}`),
    };
  } else if (working.length > 0 || all.some(({ wasBusy }) => wasBusy)) interaction.progress = {};
  // Another document may give the same numbers to other elements.
  if (hasNewDocument) return interaction;

  const respondedAt = Math.min(...current.flatMap((reading) => reading.respondedAt ?? []));
  const shift = current.find((reading) => reading.shift)?.shift;
  const [focused, under] = [indexIn(before, 'focused'), indexIn(after, 'under-pointer')];
  return {
    ...interaction,
    response: Number.isFinite(respondedAt) ? { waitMs: waitMsAt(watch, respondedAt) } : undefined,
    focused: focused === undefined ? undefined : { before: focused, after: indexIn(after, 'focused') },
    target: target && nodeAt(after, keyOf(before, target))?.index,
    shift: shift && {
      distancePx: shift.distancePx,
      waitMs: waitMsAt(watch, shift.at),
      under: under === undefined ? undefined : { after: under, before: indexIn(before, 'under-pointer') },
    },
  };
}
