// From a project to the screens of its app.
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../core/errors.js';
import { centreOf, type Size } from '../../core/geometry.js';
import type { IosSettings } from '../../core/ios-settings.js';
import type { Snapshot } from '../../core/snapshot.js';
import { quote } from '../../core/text.js';
import { kindOfPath } from '../../io/read.js';
import { type Device, findDevice } from './device.js';
import { isOnScreen, type NativeElement } from './elements.js';
import { checkHealth } from './health.js';
import { openMobileMcp } from './mobile-mcp.js';
import type { Host } from './programs.js';
import { snapshotOf } from './snapshot.js';
import { delayOf, findTab, tabBarOf, tabNameOf } from './tabs.js';
import { UnhealthyError } from './unhealthy.js';
import { type App, boot, build } from './xcode.js';

/** For the transition after a tap, and between two looks at a screen. */
const PAUSE_MS = 500;
/** A cold start gets this many times as long as a tab. */
const LAUNCH_FACTOR = 4;

export interface NativeScreen {
  png: Uint8Array;
  snapshot: Snapshot;
  /** Pixels of the picture per point of the snapshot. */
  scale: number;
}

export interface Simulator {
  tabs(): Promise<string[]>;
  /** Undefined when there is no such tab. */
  screen(name: string): Promise<NativeScreen | undefined>;
  /** Stops mobile-mcp. The simulator stays booted for the next run. */
  close(): Promise<void>;
}

interface Session {
  device: Device;
  size: Size;
  settings: IosSettings;
}

async function appOf(settings: IosSettings | undefined, cwd: string): Promise<IosSettings & App> {
  if (!settings?.project || !settings.scheme || !settings.bundleId) {
    const missing = (['project', 'scheme', 'bundleId'] as const).filter((key) => !settings?.[key]);
    throw new UserError('ios-settings', {
      message: `The settings lack ${missing.map((key) => `ios.${key}`).join(', ')}.`,
      next: 'In uxray.config.yaml, write "ios: { project: Shop.xcodeproj, scheme: Shop, bundleId: com.example.shop }" with your app\'s values.',
    });
  }
  const project = resolve(cwd, settings.project);
  if (!/\.xc(odeproj|workspace)$/.test(project) || !(await kindOfPath(project))) {
    throw new UserError('ios-settings', {
      message: `There is no Xcode project at ${project}.`,
      next: 'Set ios.project to the .xcodeproj or .xcworkspace of the app.',
    });
  }
  return { ...settings, project, scheme: settings.scheme, bundleId: settings.bundleId };
}

/** Waits for the app to show its tabs, and returns their names. */
async function tabsAfterLaunch({ device, size, settings }: Session): Promise<string[]> {
  const seconds = settings.tabTimeout * LAUNCH_FACTOR;
  let deadline: number | undefined;
  do {
    await sleep(PAUSE_MS);
    const elements = await device.elements();
    if (settings.tabs.some((name) => findTab(name, elements))) return settings.tabs;
    const inBar = tabBarOf(elements, size).map(tabNameOf);
    if (inBar.length > 0) return settings.tabs.length > 0 ? settings.tabs : inBar;
    // The first look is slow for the server's own reasons, so the app's time starts after it.
    deadline ??= performance.now() + seconds * 1000;
  } while (performance.now() < deadline);
  throw new UnhealthyError(`the app showed no tabs within ${seconds} s of its launch`);
}

async function rendered({ device, size, settings }: Session, tab: NativeElement): Promise<NativeElement[]> {
  const deadline = performance.now() + settings.tabTimeout * 1000;
  const name = quote(tabNameOf(tab));
  for (;;) {
    await sleep(PAUSE_MS);
    const elements = await device.elements(settings.tabTimeout).catch((error: unknown) => {
      throw error instanceof UnhealthyError
        ? new UnhealthyError(`the tab ${name} did not render: ${error.message}`, { cause: error })
        : error;
    });
    const delay = delayOf(tab, elements, size);
    if (!delay) return elements;
    if (performance.now() >= deadline) {
      throw new UnhealthyError(`the tab ${name} took more than ${settings.tabTimeout} s to render: ${delay}`);
    }
  }
}

async function capture(session: Session, name: string): Promise<NativeScreen | undefined> {
  const { device, size, settings } = session;
  const shown = (await device.elements()).filter((element) => isOnScreen(element, size));
  // Unless the settings call it a tab, a button elsewhere that reads "Delete account" is not to be pressed.
  const isDeclared = settings.tabs.some((tab) => tab.toLowerCase() === name.trim().toLowerCase());
  const bar = tabBarOf(shown, size);
  const tab = findTab(name, bar) ?? (isDeclared ? findTab(name, shown) : undefined);
  if (!tab) {
    if (bar.length > 0 || settings.tabs.some((other) => findTab(other, shown))) return undefined;
    throw new UnhealthyError('the tabs are gone: the app may have crashed, or a dialog covers them');
  }

  await device.tap(centreOf(tab.box));
  const elements = await rendered(session, tab);
  const { png, width } = await device.screenshot();
  const url = `ios://${settings.bundleId}/${encodeURIComponent(name)}`;
  return { png, snapshot: snapshotOf(elements, size, { url, title: name }), scale: width / size.width };
}

/** Throws `UnhealthyError` for what a later run may not meet, and `UserError` for what the user must mend. */
export async function openSimulator(settings: IosSettings | undefined, host: Host): Promise<Simulator> {
  const app = await appOf(settings, host.cwd);
  host.onProgress?.(`Booting ${app.device}`);
  await boot(app.device, host);
  // Before the build, so that nobody waits minutes to learn that the server is missing.
  const mcp = await openMobileMcp(app.mcpCommand, host);
  try {
    host.onProgress?.(`Building ${app.scheme}`);
    const product = await build(app, host);
    if (app.healthCheck) await checkHealth(app.healthCheck, app.buildTimeout, host);

    host.onProgress?.(`Launching ${app.bundleId}`);
    const device = await findDevice(mcp, app.device);
    await device.install(product);
    await device.launch(app.bundleId);
    const session = { device, size: await device.size(), settings: app };
    const tabs = await tabsAfterLaunch(session);

    // There is one screen, so callers take turns.
    let turn: Promise<unknown> = Promise.resolve();
    return {
      tabs: async () => [...tabs],
      screen(name) {
        const screen = turn.then(() => capture(session, name));
        turn = screen.catch(() => {});
        return screen;
      },
      close: mcp.close,
    };
  } catch (error) {
    await mcp.close();
    throw error;
  }
}
