import { z } from 'zod';
import { iosSettingsSchema } from './ios-settings.js';
import { PROVIDERS } from './judge.js';
import { NOISE_FLOORS } from './noise.js';
import { SEVERITIES } from './severity.js';
import { sizeSchema } from './shapes.js';
import { isWeb } from './url.js';

/** An answer that the browser gets in place of the server's. */
const mockSchema = z.strictObject({
  /** A Playwright URL glob. One that starts with `/` is a path on any host. */
  url: z.string().min(1),
  method: z.string().optional(),
  status: z.int().min(200).max(599).default(200),
  contentType: z.string().optional(),
  body: z.string().optional(),
  json: z.unknown().optional(),
  /** A file that holds the body. */
  file: z.string().optional(),
});
export type Mock = z.infer<typeof mockSchema>;

const webServerSchema = z.strictObject({
  command: z.string().min(1),
  /** The app is up when this address answers. Targets such as `/cart` are paths on it. */
  url: z.url({ protocol: /^https?$/ }),
  cwd: z.string().optional(),
  /** Seconds. */
  timeout: z.number().positive().default(60),
});
export type WebServer = z.infer<typeof webServerSchema>;

/** Leaves out the findings that match every field given. */
const ignoreRuleSchema = z
  .strictObject({
    check: z.string().min(1).optional(),
    /** CSS for the element or an ancestor. */
    selector: z.string().min(1).optional(),
    locator: z.string().min(1).optional(),
    fingerprint: z
      .string()
      .regex(/^[0-9a-f]{16}$/, 'must be 16 hex digits, in quotes')
      .optional(),
    reason: z.string().min(1),
    /** The last day on which the rule holds. */
    expires: z.iso.date().optional(),
  })
  .refine(
    (rule) => rule.fingerprint ?? (rule.check && (rule.selector ?? rule.locator)),
    'needs a fingerprint, or a check with a selector or a locator',
  );
export type IgnoreRule = z.infer<typeof ignoreRuleSchema>;

/** What turns evidence into findings. */
export const policySchema = z.strictObject({
  /** A check's id to `off`, `on` or another severity. */
  checks: z.record(z.string(), z.enum(['off', 'on', ...SEVERITIES])).default({}),
  ignore: z.array(ignoreRuleSchema).default([]),
  /** Keeps the accessibility findings to those that fail WCAG at level A or AA. */
  preset: z.enum(['wcag-aa']).optional(),
});
export type Policy = z.infer<typeof policySchema>;

type Based = Pick<Settings, 'baseUrl' | 'webServer'>;

/** Where journeys and `/path` targets start: an address or a folder. */
export const baseOf = ({ baseUrl, webServer }: Based): string | undefined => baseUrl ?? webServer?.url;

export function webBaseOf(settings: Based): string | undefined {
  const base = baseOf(settings);
  return base && isWeb(base) ? base : undefined;
}

export const policyOf = ({ checks, ignore, preset }: Policy): Policy => ({
  checks,
  ignore,
  ...(preset && { preset }),
});

/** As `sitemap` or `storybook`: the targets say where it is. */
export const FROM_TARGETS = 'auto';

/** Every setting, resolved. Paths are absolute. */
export const settingsSchema = policySchema.extend({
  viewports: z
    .array(sizeSchema)
    .min(1)
    .default([
      { width: 1280, height: 800 },
      { width: 375, height: 667 },
    ]),
  deviceScale: z.number().min(1).max(4).default(1),
  /** Also look at every width from 320 to 1400. */
  sweep: z.boolean().default(false),
  /** Also look at the page with longer labels. */
  stress: z.enum(['text']).optional(),
  /** Run the checks that change the page to look at it, such as the Tab walk and the zoom. */
  probes: z.boolean().default(true),
  /** Also audit the pages that links lead to. */
  crawl: z.boolean().default(false),
  /** A sitemap's address or file. */
  sitemap: z.string().trim().min(1).optional(),
  /** A built Storybook's folder or address. */
  storybook: z.string().trim().min(1).optional(),
  /** Patterns of routes. */
  include: z.array(z.string().trim().min(1)).default([]),
  exclude: z.array(z.string().trim().min(1)).default([]),
  maxPages: z.int().min(1).optional(),
  /** Pages per template. */
  sample: z.int().min(1).optional(),
  ignoreRobots: z.boolean().default(false),
  /** The browser's executable. */
  browser: z.string().optional(),
  /** A Playwright server or a CDP endpoint, whose browser is used in place of one on this machine. */
  connect: z.string().trim().min(1).optional(),
  /** Modules that export a team's own checks. */
  customChecks: z.array(z.string()).default([]),
  /** Pages open at once. The default follows the number of cores. */
  concurrency: z.int().min(1).max(64).optional(),
  /** Seconds for one page to become ready. */
  timeout: z.number().positive().max(3600).default(30),
  storageState: z.string().optional(),
  /** Sent to the audited origin only. */
  headers: z.record(z.string(), z.string()).default({}),
  waitFor: z.array(z.string().min(1)).default([]),
  dismiss: z.array(z.string().min(1)).default([]),
  mask: z.array(z.string().min(1)).default([]),
  colorScheme: z.enum(['light', 'dark']).default('light'),
  locale: z.string().default('en-US'),
  ignoreHttpsErrors: z.boolean().default(false),
  /** The browser reaches loopback addresses only. */
  localOnly: z.boolean().default(false),
  mocks: z.array(mockSchema).default([]),
  webServer: webServerSchema.optional(),
  /** Where journeys and `/path` targets start: an address, or a local folder. */
  baseUrl: z.string().min(1).optional(),
  /** A journey that signs in once, before anything is audited. */
  setup: z.string().optional(),
  /** What to compare with: an accepted baseline's name or folder, or a run's id or folder. */
  baseline: z.string().min(1).optional(),
  noiseFloor: z.enum(NOISE_FLOORS).default('medium'),
  failOn: z.enum(SEVERITIES).optional(),
  /** Narrows `failOn` to the findings that the baseline does not know. */
  newOnly: z.boolean().default(false),
  /** For `verify`: a screen's name to its route. */
  screens: z.record(z.string(), z.string().trim().min(1)).default({}),
  /** Where `verify` saves `<epic>/<criterion>/<screen>.png`. The default is the run's folder. */
  screenshotRoot: z.string().min(1).optional(),
  /** The app that `verify --ios` builds and looks at. */
  ios: iosSettingsSchema.optional(),
  /** Who answers what cannot be measured. */
  judge: z.enum(PROVIDERS).optional(),
  /** One model for every question, in place of the ladder. */
  model: z.string().trim().min(1).optional(),
  /** Questions sent to a model in one job. */
  maxCalls: z.int().min(0).default(100),
  /** Tokens, in and out, after which one job sends no more. */
  maxTokens: z.int().min(0).default(1_000_000),
  /** A model's findings trip the gate too. */
  failOnModel: z.boolean().default(false),
  /** How many runs stay in `.uxray/runs`. */
  keepRuns: z.int().min(1).default(20),
});
export type Settings = z.infer<typeof settingsSchema>;
