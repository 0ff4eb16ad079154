// The one script that runs in the page's own world, since only there can its timers be seen. It knows that
// content is still to come from a `setTimeout`, so pages without one need no fixed wait. It gives the page
// no new name to reach, and uses no built-in that the page could have replaced by then.

/** Cancelled by the watcher while a timer is pending. */
export const TIMERS_EVENT = 'uxray:timers';
/** Longer timers are time-outs and reminders, not a part of loading. */
const LONGEST_LOADING_TIMER_MS = 2000;

export function watchTimers(): void {
  const { apply } = Reflect;
  const { preventDefault } = Event.prototype;
  const now = performance.now.bind(performance);
  const dueTimes: Record<string, number> = Object.create(null);

  window.setTimeout = new Proxy(window.setTimeout, {
    apply(native, self, args) {
      const id = apply(native, self, args);
      const delay = typeof args[1] === 'number' ? args[1] : 0;
      if (delay > 0 && delay <= LONGEST_LOADING_TIMER_MS) dueTimes[id] = now() + delay;
      return id;
    },
  });
  window.clearTimeout = new Proxy(window.clearTimeout, {
    apply(native, self, args) {
      if (typeof args[0] === 'number') delete dueTimes[args[0]];
      return apply(native, self, args);
    },
  });
  addEventListener(TIMERS_EVENT, (event) => {
    for (const id in dueTimes) {
      if ((dueTimes[id] ?? 0) > now()) apply(preventDefault, event, []);
      else delete dueTimes[id];
    }
  });
}
