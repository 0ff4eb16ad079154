/** For an audit that captures for another command: the named pages as they are, whatever else the config asks. */
export const NAMED_PAGES_ONLY = {
  sweep: false,
  stress: false,
  judge: false,
  newOnly: false,
  baseline: false,
  crawl: false,
  sitemap: false,
  storybook: false,
} as const;
