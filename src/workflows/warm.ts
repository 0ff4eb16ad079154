// A browser that outlives the calls of a long-lived front door.
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { launchBrowser } from '../drivers/web/browser.js';
import type { BrowserKeeper } from '../drivers/web/browser-keeper.js';

export type { BrowserKeeper };

export interface WarmBrowsers {
  /** Runs `work` with a browser that was launched as the settings now say. */
  lend<T>(options: SettingsOptions, work: (browsers: BrowserKeeper) => Promise<T>): Promise<T>;
  /** Starts the browser and loads what a first call needs. A failure is left for that call to tell. */
  warmUp(options: SettingsOptions): Promise<void>;
  close(): Promise<void>;
}

/** Unlike `keepBrowser`, it tries again after a failed launch: the user may have installed a browser since. */
function keepTrying(launch: BrowserKeeper['current']): BrowserKeeper {
  let latest: ReturnType<typeof launch> | undefined;
  return {
    current() {
      latest = latest?.then((browser) => (browser.isConnected() ? browser : launch()), launch) ?? launch();
      return latest;
    },
    close: async () => latest?.then((browser) => browser.close()).catch(() => {}),
  };
}

export function keepWarm(): WarmBrowsers {
  /** By launch settings. */
  const kept = new Map<string, { keeper: BrowserKeeper; users: number }>();
  let newest: string | undefined;
  let isClosed = false;

  function closeOutdated(): void {
    for (const [key, { keeper, users }] of kept) {
      if (key === newest || users > 0) continue;
      kept.delete(key);
      void keeper.close();
    }
  }

  const lend: WarmBrowsers['lend'] = async (options, work) => {
    const { browser, connect, localOnly } = (await resolveSettings({ ...options, headers: false })).settings;
    const launch = async () => {
      if (isClosed) throw new Error('uxray is shutting down.');
      return launchBrowser({ browser, connect, localOnly });
    };
    newest = JSON.stringify([browser, connect, localOnly]);
    const entry = kept.get(newest) ?? { keeper: keepTrying(launch), users: 0 };
    kept.set(newest, entry);
    entry.users++;
    try {
      return await work(entry.keeper);
    } finally {
      entry.users--;
      closeOutdated();
    }
  };

  return {
    lend,
    async warmUp(options) {
      await Promise.allSettled([
        lend(options, (browsers) => browsers.current()),
        import('./audit.js'),
        import('./recheck.js'),
        import('axe-core'),
        import('sharp'),
      ]);
    },
    async close() {
      isClosed = true;
      await Promise.all(Array.from(kept.values(), ({ keeper }) => keeper.close()));
    },
  };
}
