// Runs in the page's own world during a journey, since only there can an action's timers and requests be told
// from those of a poll or a clock. It gives the page no new name to reach: our world asks through events.

export const CAUSES_EVENTS = {
  /** An action is about to begin. */
  mark: 'uxray:mark',
  /** Answered at once by `tell`, whose detail is `Causes` as JSON. */
  ask: 'uxray:ask',
  tell: 'uxray:tell',
  /** Cancelled while the page is doing something that the action did not cause. */
  background: 'uxray:background',
} as const;

/** Since the last mark. */
export interface Causes {
  /** The delays of the action's timers that are still to fire. */
  pendingMs: number[];
  fired: [epochMs: number, delayMs: number][];
  /** What timers from before the action have fetched. */
  polledUrls: string[];
  effects: string[];
}

interface Timer {
  delayMs: number;
  /** The same for each round of a poll. */
  key: string;
  repeats: boolean;
  isBackground: boolean;
}

/** How many promises deep the work of a timer is followed, as in `await sleep(); await fetch()`. */
const PROMISE_DEPTH = 12;
const MAX_ENTRIES = 200;

export function watchCauses(): void {
  const { apply } = Reflect;
  const { now } = Date;
  const { stringify } = JSON;
  const later = queueMicrotask.bind(window);
  const timers = new Map<unknown, Timer>();
  let causes: Omit<Causes, 'pendingMs'> = { fired: [], polledUrls: [], effects: [] };
  let recurring = new Set<string>();
  let isInBackground = false;

  const note = <T>(list: T[], entry: T) => list.length < MAX_ENTRIES && list.push(entry);
  const leaveBackground = (depth: number) => {
    if (depth > 0) later(() => leaveBackground(depth - 1));
    else isInBackground = false;
  };

  /** Puts `around` in the way of each call of a built-in, where the browser has it. */
  function intercept(
    owner: object | undefined,
    name: string,
    around: (args: unknown[], go: (args: unknown[]) => unknown) => unknown,
  ): void {
    const native: unknown = owner && Reflect.get(owner, name);
    if (!owner || typeof native !== 'function') return;
    const proxy = new Proxy(native, {
      apply: (_native, self, args) => around(args, (given) => apply(native, self, given)),
    });
    Reflect.set(owner, name, proxy);
  }
  const overhear = (owner: object | undefined, name: string, listener: (args: unknown[]) => unknown) =>
    intercept(owner, name, (args, go) => {
      listener(args);
      return go(args);
    });

  for (const name of ['setTimeout', 'setInterval']) {
    intercept(window, name, (args, go) => {
      const [callback, delay, ...rest] = args;
      if (typeof callback !== 'function') return go(args);
      const delayMs = Number(delay) || 0;
      const key = `${delayMs} ${callback.name} ${apply(Function.prototype.toString, callback, []).length}`;
      const timer = {
        delayMs,
        key,
        repeats: name === 'setInterval',
        isBackground: isInBackground || recurring.has(key),
      };
      const run = (...given: unknown[]) => {
        if (!timer.repeats) timers.delete(id);
        if (!timer.isBackground && delayMs > 0) note(causes.fired, [now(), delayMs]);
        isInBackground = timer.isBackground;
        leaveBackground(PROMISE_DEPTH);
        apply(callback, window, given);
      };
      const id = go([run, delay, ...rest]);
      timers.set(id, timer);
      return id;
    });
  }
  for (const name of ['clearTimeout', 'clearInterval']) {
    overhear(window, name, ([id]) => {
      // A debounce is cleared and set anew by the action, whereas a poll runs out.
      recurring.delete(timers.get(id)?.key ?? '');
      timers.delete(id);
    });
  }

  const noteRequest = (address: unknown) => {
    const url =
      isInBackground &&
      URL.parse(address instanceof Request ? address.url : String(address), document.baseURI);
    if (url && !causes.polledUrls.includes(url.href)) note(causes.polledUrls, url.href);
  };
  overhear(window, 'fetch', ([address]) => noteRequest(address));
  overhear(XMLHttpRequest.prototype, 'open', ([, address]) => noteRequest(address));

  const effects: [owner: object | undefined, name: string, effect: string][] = [
    [window.Clipboard?.prototype, 'write', 'clipboard'],
    [window.Clipboard?.prototype, 'writeText', 'clipboard'],
    [Navigator.prototype, 'share', 'share'],
    [window, 'print', 'print'],
    [Element.prototype, 'requestFullscreen', 'fullscreen'],
    [HTMLMediaElement.prototype, 'play', 'media'],
    [HTMLMediaElement.prototype, 'pause', 'media'],
    [AudioScheduledSourceNode.prototype, 'start', 'media'],
    [AudioBufferSourceNode.prototype, 'start', 'media'],
    [window.SpeechSynthesis?.prototype, 'speak', 'media'],
  ];
  for (const [owner, name, effect] of effects) overhear(owner, name, () => note(causes.effects, effect));

  addEventListener(CAUSES_EVENTS.mark, () => {
    causes = { fired: [], polledUrls: [], effects: [] };
    recurring = new Set();
    for (const timer of timers.values()) {
      timer.isBackground = true;
      if (timer.delayMs > 0) recurring.add(timer.key);
    }
  });
  addEventListener(CAUSES_EVENTS.ask, () => {
    const pending = [...timers.values()].filter(({ isBackground, repeats }) => !isBackground && !repeats);
    const told: Causes = { ...causes, pendingMs: pending.map(({ delayMs }) => delayMs) };
    dispatchEvent(new CustomEvent(CAUSES_EVENTS.tell, { detail: stringify(told) }));
  });
  addEventListener(CAUSES_EVENTS.background, (event) => isInBackground && event.preventDefault());
}
