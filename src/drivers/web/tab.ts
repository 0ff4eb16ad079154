// One page in a browser context that no other open page shares, set up as the settings say and watched from the start.
import { readFile } from 'node:fs/promises';
import type { Browser, BrowserContext, CDPSession, Page } from 'playwright-core';
import type { Size } from '../../core/geometry.js';
import type { Settings } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import { packageFile } from '../../io/package.js';
import { withDeadline } from '../deadline.js';
import { type Remote, remoteOf } from './connect.js';
import { installMocks, sendHeaders } from './routing.js';
import { createSecrets, type Secrets } from './secrets.js';
import { readStorageState, type StorageState } from './storage-state.js';
import { type Traffic, watchTraffic } from './traffic.js';

const CLOSE_DEADLINE_MS = 10_000;

export type TabSettings = Settings & {
  /** What the `setup` journey left: it is kept in memory only, and comes before `storageState`. */
  signIn?: { state: StorageState; secrets: string[] };
  /** Closes the tab. */
  signal?: AbortSignal;
};

/** Something that the page did outside its document, where no snapshot shows it. */
export interface Happening {
  kind: 'dialog' | 'download' | 'file-chooser' | 'popup';
  /** Epoch milliseconds. */
  ts: number;
  /** The dialog's message, the file's name or the pop-up's address. Not yet redacted. */
  text: string;
}

export interface Tab {
  page: Page;
  cdp: CDPSession;
  /** Whose browser it is, when we did not launch it. A lender's page is its own too. */
  host?: Remote | 'lender';
  settings: Settings;
  /** The only one that gets the user's headers. */
  auditedOrigin: string;
  viewport: Size;
  secrets: Secrets;
  traffic: Traffic;
  /** What happened on the way, in sentences. Not yet redacted. */
  notes: string[];
  /** In order. Kept during a journey only. */
  happenings: Happening[];
  /** While we have changed the page's text: each original, by what it has become. */
  originalTexts?: ReadonlyMap<string, string>;
  /** A lent page has been given back. Work that outlived its deadline must leave it alone. */
  isReturned?: boolean;
  /** Loads a file of the app's, where no further page may be opened for that. */
  fetchText?(url: string): Promise<string | undefined>;
  close(): Promise<void>;
}

export interface TabOptions {
  /** Its origin is the one that gets the user's headers. */
  url: string;
  viewport: Size;
  settings: TabSettings;
  reducedMotion?: boolean;
  hasTouch?: boolean;
  /** A wiped page whose context was made with these options, in place of a new one. */
  page?: Page;
  /** Sets up what becomes of dialogs and pop-ups. By default they are dismissed. */
  attend?: (tab: Tab) => void;
}

export const inPageScript = (name: string): Promise<string> =>
  readFile(packageFile(`dist/in-page/${name}.entry.js`), 'utf8');

export function addNote(tab: Tab, note: string): void {
  if (!tab.notes.includes(note)) tab.notes.push(note);
}

/** A screenshot restores the metrics of the session that took it, so ours must hold them too. */
export async function setViewport(tab: Tab, viewport: Size): Promise<void> {
  tab.viewport = viewport;
  await tab.page.setViewportSize(viewport);
  const deviceScaleFactor = tab.settings.deviceScale;
  await tab.cdp.send('Emulation.setDeviceMetricsOverride', { ...viewport, deviceScaleFactor, mobile: false });
}

export async function signInOf({ signIn, storageState }: TabSettings): Promise<StorageState | undefined> {
  return signIn?.state ?? (storageState ? readStorageState(storageState) : undefined);
}

function gatherSecrets({ url, settings }: TabOptions, state: StorageState | undefined): Secrets {
  const secrets = createSecrets();
  for (const secret of [new URL(url).password, ...(settings.signIn?.secrets ?? [])]) secrets.add(secret);
  for (const [name, value] of Object.entries(settings.headers)) {
    secrets.consider(name, value);
    // Whatever it is called, a header that is no plain word was most likely given to get in.
    if (/^(?=.*[\d_-])\S{8,}$/.test(value)) secrets.add(value);
  }
  const stored = (state?.origins ?? []).flatMap((origin) => [
    ...origin.localStorage,
    ...(origin.sessionStorage ?? []),
  ]);
  for (const { name, value } of [...(state?.cookies ?? []), ...stored]) secrets.consider(name, value);
  return secrets;
}

/** Playwright restores everything but session storage. */
async function restoreSessionStorage(
  context: BrowserContext,
  state: StorageState | undefined,
): Promise<void> {
  for (const { origin, sessionStorage = [] } of state?.origins ?? []) {
    if (sessionStorage.length === 0) continue;
    await context.addInitScript(`
      if (location.origin === ${JSON.stringify(origin)} && sessionStorage.length === 0) {
        for (const { name, value } of ${JSON.stringify(sessionStorage)}) sessionStorage.setItem(name, value);
      }`);
  }
}

export function closePopups(tab: Tab): void {
  tab.page.on('popup', (popup) => {
    addNote(tab, `Closed a pop-up window: ${popup.url()}`);
    popup.close().catch(() => {});
  });
}

function dismissInterruptions(tab: Tab): void {
  tab.page.on('dialog', (dialog) => {
    const isLeaving = dialog.type() === 'beforeunload';
    addNote(
      tab,
      `Dismissed a dialog (${dialog.type()})${dialog.message() ? `: ${quote(dialog.message(), 200)}` : ''}.`,
    );
    // Refusing a beforeunload prompt would cancel the navigation that raised it.
    (isLeaving ? dialog.accept() : dialog.dismiss()).catch(() => {});
  });
  closePopups(tab);
}

/** Playwright starts a browser with a mouse and without scroll bars. Only the second can be made up for. */
async function makeLikeOurs(tab: Tab, hasTouch = false): Promise<void> {
  await tab.cdp.send('Emulation.setScrollbarsHidden', { hidden: true });
  if (!hasTouch && (await tab.page.evaluate("matchMedia('(hover: none)').matches")))
    addNote(tab, 'The connected browser has no mouse, so styles under `@media (hover: hover)` do not apply.');
}

/** Playwright formats the caller's whole stack for each call, which costs more than most calls do. */
function withShortStacks(cdp: CDPSession): CDPSession {
  const send = cdp.send.bind(cdp);
  cdp.send = (method, params) =>
    new Promise((resolve, reject) => queueMicrotask(() => send(method, params).then(resolve, reject)));
  return cdp;
}

function newContext(
  browser: Browser,
  { viewport, settings, reducedMotion, hasTouch }: TabOptions,
  state: StorageState | undefined,
): Promise<BrowserContext> {
  return browser.newContext({
    viewport,
    deviceScaleFactor: settings.deviceScale,
    colorScheme: settings.colorScheme,
    locale: settings.locale,
    ignoreHTTPSErrors: settings.ignoreHttpsErrors,
    reducedMotion: reducedMotion ? 'reduce' : 'no-preference',
    hasTouch,
    storageState: state,
    acceptDownloads: false,
  });
}

async function newPage(
  context: BrowserContext,
  settings: Settings,
  state: StorageState | undefined,
): Promise<Page> {
  await context.addInitScript(await inPageScript('timers'));
  await restoreSessionStorage(context, state);
  await installMocks(context, settings.mocks);
  return context.newPage();
}

export async function openTab(browser: Browser, options: TabOptions): Promise<Tab> {
  const { url, viewport, settings, hasTouch, attend = dismissInterruptions } = options;
  const state = await signInOf(settings);
  const context = options.page?.context() ?? (await newContext(browser, options, state));
  // A context that will not close must not hold up the run. It goes with the browser.
  const close = () => {
    settings.signal?.removeEventListener('abort', close);
    return withDeadline(context.close(), CLOSE_DEADLINE_MS, () => {}).catch(() => {});
  };
  settings.signal?.addEventListener('abort', close);
  try {
    settings.signal?.throwIfAborted();
    context.setDefaultTimeout(settings.timeout * 1000);
    const page = options.page ?? (await newPage(context, settings, state));
    const cdp = withShortStacks(await context.newCDPSession(page));
    const secrets = gatherSecrets(options, state);
    const traffic = watchTraffic(page, secrets, settings.localOnly);
    const auditedOrigin = new URL(url).origin;
    const tab: Tab = {
      page,
      cdp,
      host: remoteOf(browser),
      settings,
      auditedOrigin,
      viewport,
      secrets,
      traffic,
      notes: [],
      happenings: [],
      close,
    };
    attend(tab);
    await setViewport(tab, viewport);
    if (tab.host === 'cdp') await makeLikeOurs(tab, hasTouch);
    await sendHeaders(cdp, auditedOrigin, settings.headers);
    return tab;
  } catch (error) {
    await close();
    throw error;
  }
}
