// Records what a page logs and fetches.
import type { ConsoleMessage, Page, Request } from 'playwright-core';
import type { ConsoleEvent, NetworkEvent } from '../../core/events.js';
import { truncate } from '../../core/text.js';
import { isLoopback } from '../../core/url.js';
import { withDeadline } from '../deadline.js';
import type { Secrets } from './secrets.js';

/** A page that logs in a loop must not fill the memory. Errors have a share of their own. */
const MAX_CONSOLE_EVENTS = 1000;
const MAX_NETWORK_EVENTS = 5000;
const MAX_TEXT_LENGTH = 20_000;
/** Playwright keeps this many of a page's messages, and as many of its errors. */
const RECALLED_MESSAGES = 200;
const RECALL_DEADLINE_MS = 1000;

/** The last attempt to load a document into the tab, by whatever way it got there. */
export interface Landing {
  url: string;
  status?: number;
  contentType?: string;
  error?: string;
}

export interface Traffic {
  console: ConsoleEvent[];
  network: NetworkEvent[];
  /** Events that came after a log was full. */
  dropped: number;
  landing?: Landing;
}

function uncaughtEvent(error: Error): ConsoleEvent {
  const headline = [error.name, error.message].filter(Boolean).join(': ');
  const frames = (error.stack ?? '').split('\n').filter((line) => /^\s+at /.test(line));
  const [, url, line, column] = frames.join('\n').match(/(https?:\/\/\S+?):(\d+):(\d+)\)?$/m) ?? [];
  return {
    ts: Date.now(),
    type: 'error',
    text: [`Uncaught ${headline}`, ...frames].join('\n'),
    location: url ? { url, lineNumber: Number(line) - 1, columnNumber: Number(column) - 1 } : {},
    uncaught: true,
  };
}

/** As the console shows it. Frameworks log all their errors through one format, such as `%o\n\n%s`. */
function textOf(message: ConsoleMessage): string {
  const [format = '', ...values] = message.args().map(String);
  if (values.length === 0 || !format.includes('%')) return message.text();
  const filled = format.replace(/%[sdifoOc%]/g, (mark) => {
    if (mark === '%%') return '%';
    const value = values.shift() ?? mark;
    return mark === '%c' ? '' : value;
  });
  return [filled, ...values].join(' ');
}

/** Undefined for what is no fault of the page. */
function consoleEventOf(
  message: ConsoleMessage,
  isWithheld: (url: string) => boolean,
): ConsoleEvent | undefined {
  const { url, lineNumber, columnNumber } = message.location();
  const text = textOf(message);
  const isExcused =
    // The browser asks for a favicon by itself, and what we withhold is our own doing.
    (text.startsWith('Failed to load resource') && (url.endsWith('/favicon.ico') || isWithheld(url))) ||
    // A sandbox says this of our own script too, and it is doing what it was set up to do.
    text.startsWith('Blocked script execution in') ||
    isWithheld(text.match(/^WebSocket connection to '(.+?)' failed/)?.[1] ?? '');
  const location = { url, lineNumber, columnNumber };
  return isExcused ? undefined : { ts: Date.now(), type: message.type(), text, location };
}

function log(traffic: Traffic, event: ConsoleEvent | undefined): void {
  if (!event) return;
  const room = event.type === 'error' ? 2 * MAX_CONSOLE_EVENTS : MAX_CONSOLE_EVENTS;
  if (traffic.console.length >= room) traffic.dropped += 1;
  else traffic.console.push({ ...event, text: truncate(event.text, MAX_TEXT_LENGTH) });
}

/** Enters a request as open. Undefined when it is not one for the network, or the log is full. */
function logRequest(traffic: Traffic, request: Request, secrets: Secrets): NetworkEvent | undefined {
  const url = request.url();
  if (!/^https?:/.test(url)) return undefined;
  for (const [name, value] of Object.entries(request.headers())) {
    if (/^(authorization|x-.*(token|key|secret|auth).*)$/.test(name)) secrets.consider(name, value);
  }
  if (traffic.network.length >= MAX_NETWORK_EVENTS) {
    traffic.dropped += 1;
    return undefined;
  }
  const type = request.resourceType();
  const event: NetworkEvent = { ts: Date.now(), url, method: request.method(), type, outcome: 'open' };
  traffic.network.push(event);
  return event;
}

/** What Playwright remembers of the present document of a page that we did not watch. */
export async function recallTraffic(page: Page, secrets: Secrets): Promise<Traffic> {
  const traffic: Traffic = { console: [], network: [], dropped: 0 };
  const filter = 'since-navigation';
  const [messages, errors, requests] = await Promise.all([
    page.consoleMessages({ filter }),
    page.pageErrors({ filter }),
    page.requests(),
  ]);
  for (const message of messages)
    log(
      traffic,
      consoleEventOf(message, () => false),
    );
  for (const error of errors) log(traffic, uncaughtEvent(error));
  if (Math.max(messages.length, errors.length) >= RECALLED_MESSAGES) traffic.dropped += 1;

  const landing = requests.findLastIndex(
    (request) => request.isNavigationRequest() && request.frame() === page.mainFrame(),
  );
  const recall = async (request: Request) => {
    const event = logRequest(traffic, request, secrets);
    // Playwright waits for a response that has not come.
    const response = await withDeadline(request.response(), RECALL_DEADLINE_MS, () => null).catch(() => null);
    const error = request.failure()?.errorText;
    if (event && (error || response))
      Object.assign(event, { outcome: error ? 'failed' : 'done', error, status: response?.status() });
  };
  await Promise.all(requests.slice(Math.max(landing, 0)).map(recall));
  return traffic;
}

export function watchTraffic(page: Page, secrets: Secrets, localOnly: boolean): Traffic {
  const traffic: Traffic = { console: [], network: [], dropped: 0 };
  const events = new WeakMap<Request, NetworkEvent>();
  const isWithheld = (url: string) => localOnly && /^(http|ws)s?:/.test(url) && !isLoopback(url);

  const end = (request: Request, error?: string) => {
    const event = events.get(request);
    if (!event || event.outcome === 'withheld') return;
    Object.assign(event, { outcome: error ? 'failed' : 'done', error, durationMs: Date.now() - event.ts });
  };

  const land = (request: Request, outcome: Omit<Landing, 'url'>) => {
    if (request.isNavigationRequest() && request.frame() === page.mainFrame())
      traffic.landing = { url: request.url(), ...outcome };
  };

  page.on('pageerror', (error) => log(traffic, uncaughtEvent(error)));
  page.on('console', (message) => log(traffic, consoleEventOf(message, isWithheld)));
  page.on('request', (request) => {
    const event = logRequest(traffic, request, secrets);
    if (!event) return;
    if (isWithheld(event.url)) event.outcome = 'withheld';
    events.set(request, event);
  });
  page.on('response', (response) => {
    const event = events.get(response.request());
    const status = response.status();
    if (event) event.status = status;
    const contentType = response.headers()['content-type'];
    // These answers leave the document that is there in place.
    if (![204, 205].includes(status) && !/^attachment/i.test(response.headers()['content-disposition'] ?? ''))
      land(response.request(), { status, contentType });
  });
  page.on('requestfinished', (request) => end(request));
  page.on('requestfailed', (request) => {
    const error = request.failure()?.errorText ?? 'net::ERR_FAILED';
    end(request, error);
    if (!/ERR_ABORTED|ERR_HTTP_RESPONSE_CODE/.test(error)) land(request, { error });
  });
  return traffic;
}

/** Hands over what has been logged, and starts the log of the next step. */
export function takeTraffic(traffic: Traffic): Traffic {
  const taken = structuredClone(traffic);
  const kept = traffic.network.filter(
    ({ outcome, type }) => outcome === 'open' || !/^(fetch|xhr)$/.test(type),
  );
  for (const request of kept) if (request.outcome !== 'open') request.earlier = true;
  traffic.network.splice(0, traffic.network.length, ...kept.slice(-MAX_NETWORK_EVENTS / 2));
  traffic.console.length = 0;
  traffic.dropped = 0;
  return taken;
}
