// The requests that an action began, as against polls and analytics.
import type { Request, Response } from 'playwright-core';
import type { ApiCall } from '../../../core/interaction.js';
import { bareUrl, isLoopback } from '../../../core/url.js';
import type { Tab } from '../tab.js';

const ANALYTICS_HOST =
  /(^|\.)(google-analytics|googletagmanager|doubleclick|analytics|segment|mixpanel|amplitude|hotjar|clarity|sentry|posthog|plausible|fullstory|nr-data|[\w-]*datadoghq)\./;
const ANALYTICS_PATH =
  /\/(analytics|beacons?|telemetry|rum|vitals|web-vitals|_vercel|cdn-cgi|envelope)(\/|$)|\/(collect|track|metrics|logs?|pageviews?|ping|heartbeat)\/?$/i;
const FILE_PATH = /\.(m?js|css|map|wasm|svg|png|jpe?g|gif|webp|avif|woff2?|ttf|mp[34]|webm)$/i;
/** An address that one action fetches more often than this is being polled. */
const POLLED_AFTER_REQUESTS = 3;
const MAX_REQUESTS = 200;

/** Whether a request is for data that the person may be waiting for. */
export function isApiRequest(request: Request): boolean {
  if (!/^(fetch|xhr)$/.test(request.resourceType()) || !/^https?:/.test(request.url())) return false;
  const { hostname, pathname } = new URL(request.url());
  const headers = request.headers();
  const isAhead = Object.entries(headers).some(([name, value]) =>
    /prefetch/.test(name.endsWith('purpose') ? value : name),
  );
  if (isAhead || headers.accept === 'text/event-stream' || ANALYTICS_HOST.test(hostname)) return false;
  // A dashboard reads from /metrics, and a beacon writes to it.
  return !(request.method() === 'GET' ? FILE_PATH : ANALYTICS_PATH).test(pathname);
}

export const isWithheld = ({ settings }: Tab, url: string): boolean => settings.localOnly && !isLoopback(url);

/** Times are epoch milliseconds. */
export interface Begun extends ApiCall {
  /** The others are documents and the code for a new screen, which are only waited for. */
  isApi: boolean;
  startedAt: number;
  answeredAt?: number;
}

export interface RequestWatch {
  /** Without those for `polledUrls`. */
  begun(polledUrls: readonly string[]): Begun[];
  stop(): void;
}

const keyOf = ({ method, url }: { method: string; url: string }): string => `${method} ${bareUrl(url)}`;

export function watchRequests(tab: Tab): RequestWatch {
  const { page, traffic } = tab;
  const requests = new Map<Request, Begun>();
  // A long poll is open all the time, and is renewed as it ends.
  const longPolls = new Set(traffic.network.filter(({ outcome }) => outcome === 'open').map(keyOf));

  const onRequest = (request: Request) => {
    const [method, url, isApi] = [request.method(), request.url(), isApiRequest(request)];
    const isCode =
      /^(document|script)$/.test(request.resourceType()) &&
      url.startsWith('http') &&
      request.frame() === page.mainFrame();
    const rounds = [...requests.values()].filter(
      (other) => other.url === url && other.method === 'GET',
    ).length;
    const isPoll = longPolls.has(keyOf({ method, url })) || rounds >= POLLED_AFTER_REQUESTS;
    if (!(isApi ? !isPoll : isCode) || requests.size >= MAX_REQUESTS) return;
    requests.set(request, {
      method,
      url,
      isApi,
      outcome: isWithheld(tab, url) ? 'cancelled' : 'open',
      startedAt: Date.now(),
    });
  };
  const onResponse = (response: Response) => {
    const begun = requests.get(response.request());
    if (!begun) return;
    Object.assign(begun, { status: response.status(), answeredAt: Date.now() });
    if (!response.request().isNavigationRequest()) return;
    // The browser does not always tell of the requests that end with their document.
    for (const other of requests.values())
      if (other.outcome === 'open' && other !== begun) other.outcome = 'cancelled';
  };
  const onEnd = (request: Request) => {
    const begun = requests.get(request);
    if (begun?.outcome !== 'open') return;
    const error = request.failure()?.errorText;
    begun.answeredAt ??= Date.now();
    begun.outcome =
      begun.status !== undefined ? 'answered' : error === 'net::ERR_ABORTED' ? 'cancelled' : 'failed';
  };
  page
    .on('request', onRequest)
    .on('response', onResponse)
    .on('requestfinished', onEnd)
    .on('requestfailed', onEnd);
  return {
    begun: (polledUrls) => [...requests.values()].filter(({ url }) => !polledUrls.includes(url)),
    stop() {
      page
        .off('request', onRequest)
        .off('response', onResponse)
        .off('requestfinished', onEnd)
        .off('requestfailed', onEnd);
    },
  };
}
