// The one script that runs in the page's own world, since only there can its timers be seen. It knows that
// content is still to come from a `setTimeout`, so pages without one need no fixed wait. It gives the page
// no new name to reach, and uses no built-in that the page could have replaced by then.

/** Cancelled by the watcher while a timer is pending. */
export const TIMERS_EVENT = 'uxray:timers';
/** Cancelled by the watcher while a timer that its `detail` describes is still to fire: see `isTimerOwed`. */
const OWED_EVENT = 'uxray:timer-owed';
/** Longer timers are time-outs and reminders, not a part of loading. */
const LONGEST_LOADING_TIMER_MS = 2000;
/** Nobody waits for a timer that is longer still. */
export const LONGEST_WATCHED_TIMER_MS = 10_000;

/** From our own world: whether a timer of at most `longestMs` was running at `since` and has not fired since. */
export const isTimerOwed = (since: number, longestMs: number): boolean =>
  !dispatchEvent(new CustomEvent(OWED_EVENT, { cancelable: true, detail: [since, longestMs] }));

interface Timer {
  setAt: number;
  delay: number;
  repeats: boolean;
}

export function watchTimers(): void {
  const { apply } = Reflect;
  const { preventDefault } = Event.prototype;
  const now = performance.now.bind(performance);
  const timers: Record<string, Timer> = Object.create(null);

  const noting = (repeats: boolean): ProxyHandler<typeof window.setTimeout> => ({
    apply(native, self, args) {
      const id = apply(native, self, args);
      const delay = typeof args[1] === 'number' ? args[1] : 0;
      if (delay > 0 && delay <= LONGEST_WATCHED_TIMER_MS) timers[id] = { setAt: now(), delay, repeats };
      return id;
    },
  });
  const forgetting: ProxyHandler<typeof window.clearTimeout> = {
    apply(native, self, args) {
      if (typeof args[0] === 'number') delete timers[args[0]];
      return apply(native, self, args);
    },
  };
  window.setTimeout = new Proxy(window.setTimeout, noting(false));
  window.setInterval = new Proxy(window.setInterval, noting(true));
  window.clearTimeout = new Proxy(window.clearTimeout, forgetting);
  window.clearInterval = new Proxy(window.clearInterval, forgetting);

  const cancelIfAny = (event: Event, test: (timer: Timer) => boolean) => {
    for (const id in timers) {
      const timer = timers[id];
      if (!timer || (!timer.repeats && timer.setAt + timer.delay <= now())) delete timers[id];
      else if (test(timer)) apply(preventDefault, event, []);
    }
  };
  addEventListener(TIMERS_EVENT, (event) =>
    cancelIfAny(event, ({ delay, repeats }) => !repeats && delay <= LONGEST_LOADING_TIMER_MS),
  );
  addEventListener(OWED_EVENT, (event) => {
    const { 0: since, 1: longestMs } = (event as CustomEvent<[number, number]>).detail;
    cancelIfAny(
      event,
      ({ setAt, delay }) =>
        delay <= longestMs && setAt <= since && since + delay - ((since - setAt) % delay) > now(),
    );
  });
}
