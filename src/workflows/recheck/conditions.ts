// A finding is gone only if it is looked for under the conditions that showed it.
import { resolveSettings, type SettingsOptions } from '../../config/resolve.js';
import type { Run } from '../../core/run.js';
import { type Settings, settingsSchema } from '../../core/settings.js';

/** These decide what a page shows, so they are the audit's whatever the config now says. */
const shownSchema = settingsSchema.pick({
  viewports: true,
  colorScheme: true,
  locale: true,
  deviceScale: true,
  mask: true,
  dismiss: true,
  waitFor: true,
});

/** The audit's, which a flag may have set, unless they are set now. */
const defaultsSchema = settingsSchema.pick({
  timeout: true,
  ignoreHttpsErrors: true,
  localOnly: true,
  preset: true,
  probes: true,
  setup: true,
  baseUrl: true,
});

export type ShownSetting = keyof typeof shownSchema.shape;

export async function settingsFor({ settings: then }: Run, options: SettingsOptions): Promise<Settings> {
  const { settings: now, given } = await resolveSettings({ ...options, judge: false, baseline: false });
  const defaults = defaultsSchema.strip().parse(then);
  const inherited = Object.entries(defaults).filter(([key]) => !given.has(key as keyof Settings));
  return {
    ...now,
    ...Object.fromEntries(inherited),
    ...shownSchema.strip().parse(then),
    baseUrl: options.baseUrl === undefined ? (defaults.baseUrl ?? now.baseUrl) : now.baseUrl,
    sweep: false,
    stress: undefined,
  };
}

/** A run keeps no secrets and no mocks, only that it had them. Without them the page is another one. */
export function whatIsMissing({ settings: then }: Run, now: Settings): string | undefined {
  const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  if (then.storageState && !now.storageState && !now.setup)
    return 'The audit was signed in and this recheck was not. Give it the same storage state.';
  const sent = Object.keys(now.headers).map((name) => name.toLowerCase());
  const header = listOf(then.headers).find((name) => !sent.includes(String(name).toLowerCase()));
  if (header)
    return `The audit sent the header ${header} and this recheck did not. Give it the same headers.`;
  return listOf(then.mocks).length > now.mocks.length
    ? 'The audit had mocks that are no longer in the config. Put them back, or audit again.'
    : undefined;
}
