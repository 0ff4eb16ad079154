// The flags that stand for settings. Their values stay text: the config room reads and judges them.
import { type Command, Option } from 'commander';
import { SETTING_NAMES, type SettingsInput, type SettingsOptions } from '../workflows/basics.js';

interface Flag {
  value?: string;
  help: string;
  repeatable?: true;
  /** The flag may stand without its value. */
  bare?: true;
}

const FLAGS = {
  viewports: {
    value: 'WxH',
    help: 'a window size (default: 1280x800, and for the pages of an audit also 375x667)',
    repeatable: true,
  },
  deviceScale: { value: 'n', help: 'screenshot pixels per CSS pixel (default: 1)' },
  sweep: { help: 'also look at every width from 320 to 1400' },
  stress: { value: 'kind', help: 'text: also look with labels as long as a translation makes them' },
  preset: { value: 'name', help: 'wcag-aa: of accessibility, report only what fails WCAG A or AA' },
  crawl: { help: 'also audit the pages that links lead to, on the same origin' },
  sitemap: {
    value: 'url|file',
    help: "audit this sitemap's pages; by itself, find the target's sitemap",
    bare: true,
  },
  storybook: { value: 'dir|url', help: 'audit each story of a built Storybook', bare: true },
  include: { value: 'pattern', help: 'audit only these pages, such as "/docs/**"', repeatable: true },
  exclude: { value: 'pattern', help: 'never open these pages', repeatable: true },
  maxPages: { value: 'n', help: 'pages to audit at most (default: 500 for a crawl, else all)' },
  sample: { value: 'n', help: 'pages to audit of each template, such as /products/*' },
  ignoreRobots: { help: 'do not obey the robots.txt of a site that is yours' },
  colorScheme: { value: 'scheme', help: 'light or dark (default: light)' },
  locale: { value: 'tag', help: "the browser's language (default: en-US)" },
  waitFor: { value: 'selector', help: 'wait until this element shows', repeatable: true },
  dismiss: { value: 'selector', help: 'click this first, such as a cookie banner', repeatable: true },
  mask: { value: 'selector', help: 'paint over this element in screenshots', repeatable: true },
  timeout: { value: 'time', help: 'for one page to become ready (default: 30s)' },
  storageState: { value: 'file', help: 'start signed in, from a file that "uxray login" saved' },
  headers: { value: 'header', help: '"Name: value", sent to the audited origin only', repeatable: true },
  ignoreHttpsErrors: { help: 'accept self-signed and expired certificates' },
  localOnly: { help: 'let the browser reach this machine only' },
  browser: { value: 'path', help: 'the Chromium, Chrome or Edge to use' },
  connect: { value: 'url', help: 'use the browser of this Playwright server or CDP endpoint' },
  concurrency: { value: 'n', help: 'pages open at once (default: by the number of cores)' },
  baseUrl: { value: 'url', help: 'where journeys and /path targets start; an address or a folder' },
  baseline: { value: 'name', help: "compare with an accepted baseline, or with a run's folder or id" },
  noiseFloor: {
    value: 'level',
    help: 'the smallest change that counts: low, medium or high (default: medium)',
  },
  newOnly: { help: 'let only findings that the baseline does not know trip --fail-on' },
  failOn: { value: 'severity', help: 'exit 2 on a finding this bad or worse: critical, high, medium or low' },
  judge: { value: 'provider', help: 'ask a model what cannot be measured: anthropic, openai or agent' },
  model: { value: 'id', help: 'the model for every question' },
  maxCalls: { value: 'n', help: 'questions to send to the model at most (default: 100)' },
  maxTokens: { value: 'n', help: 'tokens after which no more questions are sent (default: 1000000)' },
  failOnModel: { help: "let a model's findings trip --fail-on too" },
} satisfies { [K in keyof SettingsInput]?: Flag };

export type SettingFlag = keyof typeof FLAGS;

/** How a page is shown and when it is ready. */
export const PAGE_FLAGS = ['colorScheme', 'locale', 'waitFor', 'dismiss', 'mask', 'timeout'] as const;
/** Which pages of a site are audited. */
export const SITE_FLAGS = [
  'crawl',
  'sitemap',
  'storybook',
  'include',
  'exclude',
  'maxPages',
  'sample',
  'ignoreRobots',
] as const;
/** What to compare with, and what fails the run. */
export const GATE_FLAGS = ['failOn', 'baseline', 'newOnly', 'noiseFloor'] as const;
/** How a site is reached, and with which browser. */
export const ACCESS_FLAGS = [
  'storageState',
  'headers',
  'ignoreHttpsErrors',
  'localOnly',
  'browser',
  'connect',
] as const;
/** Which model is asked, and how much. Commands with a gate on findings add `failOnModel`. */
export const JUDGE_FLAGS = ['judge', 'model', 'maxCalls', 'maxTokens'] as const;

/** For a flag that may be repeated. A variadic option would swallow the addresses that follow it. */
export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

function optionOf(key: SettingFlag): Option {
  const { value, help, repeatable, bare }: Flag = FLAGS[key];
  const placeholder = bare ? ` [${value}]` : ` <${value}>`;
  const name = `${SETTING_NAMES[key]?.flag}${value ? placeholder : ''}`;
  if (!repeatable) return new Option(name, help);
  return new Option(name, `${help}; repeatable`).argParser(collect);
}

/** Adds the flags of these settings, and `--config`. */
export function addSettingFlags(command: Command, keys: readonly SettingFlag[]): Command {
  for (const key of keys) command.addOption(optionOf(key));
  return command.option('--config <file>', 'the config file (default: uxray.config.yaml, .yml or .json)');
}

/** The options for a workflow, from what commander made of the flags above. */
export function settingsFrom(flags: object): SettingsOptions {
  const typed = new Map(Object.entries(flags));
  const keys = Object.keys(FLAGS) as SettingFlag[];
  const entries = keys.map((key) => [key, typed.get(optionOf(key).attributeName())]);
  return Object.fromEntries(
    [...entries, ['config', typed.get('config')]].filter(([, value]) => value !== undefined),
  );
}
