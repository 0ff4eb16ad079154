// Tries each thing that an audit needs, and says what it found.
import { mkdtemp, rmdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Browser } from 'playwright-core';
import { resolveSettings, type SettingsOptions } from '../config/resolve.js';
import { messageOf, UserError } from '../core/errors.js';
import { type Settings, settingsSchema } from '../core/settings.js';
import { launchBrowser, launchFirstBrowser } from '../drivers/web/browser.js';
import { fontSupportOf } from '../drivers/web/font-support.js';
import { readStorageState } from '../drivers/web/storage-state.js';
import { decodeImage, encodePng } from '../io/image.js';
import { kindOfPath } from '../io/read.js';
import { writeError } from '../io/write.js';
import { runsFolder } from '../store/runs.js';
import { checkIdsIn } from './run/known-rules.js';

export interface DoctorItem {
  name: string;
  ok: boolean;
  detail: string;
  /** What to do about a failure; on an item that is ok, what would make it better. */
  next?: string;
}

export interface DoctorReport {
  ok: boolean;
  items: DoctorItem[];
}

type Outcome = Omit<DoctorItem, 'name'>;

const OLDEST_NODE = '20.19';
const SAME_WIDTHS_AS_ARIAL = /^(Arial|Liberation Sans|Arimo|Helvetica)/;
const INSTALL_FONTS =
  'Install more fonts. On Debian: `sudo apt-get install fonts-liberation fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji`.';

async function examine(name: string, look: () => Promise<Outcome>, otherwise: string): Promise<DoctorItem> {
  try {
    return { name, ...(await look()) };
  } catch (error) {
    if (!(error instanceof UserError)) return { name, ok: false, detail: messageOf(error), next: otherwise };
    return { name, ok: false, detail: [error.message, error.reason].join(' ').trim(), next: error.next };
  }
}

function examineNode(): DoctorItem {
  const { node } = process.versions;
  const ok = node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0;
  const detail = `${node} on ${process.platform} ${process.arch}`;
  return { name: 'Node', ok, detail, ...(!ok && { next: `Install Node ${OLDEST_NODE} or later.` }) };
}

async function lookAtFonts(browser: Browser): Promise<Outcome> {
  const { arial, missing } = await fontSupportOf(browser);
  if (!arial || missing.includes('Latin'))
    return { ok: false, detail: 'The browser has no font.', next: INSTALL_FONTS };
  const lacks = [
    ...(SAME_WIDTHS_AS_ARIAL.test(arial) ? [] : ['its widths differ, so text may wrap differently']),
    ...(missing.length > 0 ? [`no font for ${missing.join(', ')}`] : []),
  ];
  const detail = [`Arial is drawn with ${arial}`, ...lacks].join('; ');
  return { ok: true, detail, ...(lacks.length > 0 && { next: INSTALL_FONTS }) };
}

async function examineBrowserAndFonts(settings: Settings): Promise<DoctorItem[]> {
  const fonts: DoctorItem[] = [];
  const look = async () => {
    const own = settings.connect ? undefined : await launchFirstBrowser(settings);
    const browser = own?.browser ?? (await launchBrowser(settings));
    fonts.push(await examine('Fonts', () => lookAtFonts(browser), INSTALL_FONTS));
    await browser.close();
    const where = own ? `at ${own.path}, found through ${own.foundBy}` : 'through --connect';
    return { ok: true, detail: `${browser.version()} ${where}` };
  };
  return [await examine('Browser', look, 'Install uxray again.'), ...fonts];
}

async function lookAtImages(): Promise<Outcome> {
  await decodeImage(await encodePng({ width: 1, height: 1, data: new Uint8Array(4) }), 'a test picture');
  const { versions } = (await import('sharp')).default;
  return { ok: true, detail: `sharp ${versions.sharp} with libvips ${versions.vips}` };
}

/** Writes in the nearest folder that exists, so that a look leaves nothing behind. */
async function lookAtRunFolder(cwd: string): Promise<Outcome> {
  const runs = runsFolder(cwd);
  let nearest = runs;
  while (nearest !== dirname(nearest) && !(await kindOfPath(nearest))) nearest = dirname(nearest);
  try {
    await rmdir(await mkdtemp(join(nearest, '.uxray-')));
  } catch (error) {
    throw writeError(runs, error);
  }
  return { ok: true, detail: `${runs} can be written` };
}

export async function doctor(options: SettingsOptions = {}): Promise<DoctorReport> {
  const lookAtConfig = async () => {
    const { settings, configPath } = await resolveSettings(options);
    await checkIdsIn(settings);
    if (settings.storageState) await readStorageState(settings.storageState);
    return { ok: true, detail: configPath ?? 'no config file, so the defaults apply' };
  };
  // A broken config is one item's failure. The others go on with what can be read.
  const settings = await resolveSettings(options)
    .catch(() => resolveSettings({ ...options, config: false }))
    .then(
      (resolved) => resolved.settings,
      () => settingsSchema.parse({}),
    );
  const items = [
    examineNode(),
    ...(await examineBrowserAndFonts(settings)),
    await examine('Images', lookAtImages, 'Install uxray again on this machine, with optional dependencies.'),
    await examine('Config', lookAtConfig, 'Mend the config file.'),
    await examine('Runs', () => lookAtRunFolder(resolve(options.cwd ?? '.')), 'Run uxray in another folder.'),
  ];
  return { ok: items.every((item) => item.ok), items };
}
