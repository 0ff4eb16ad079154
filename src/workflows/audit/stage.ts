// Opens an audit's stage, and finds its pages.
import { baseOf, webBaseOf } from '../../core/settings.js';
import { isLoopback, isWeb } from '../../core/url.js';
import { openTargets, type Target } from '../../drivers/sites/targets.js';
import type { Defer } from '../cleanup.js';
import { findPages, type Pages } from '../discover/find-pages.js';
import { webTarget } from '../discover/site.js';
import { readSources } from '../discover/sources.js';
import { type OpenStage, openStage } from './open-stage.js';
import type { AuditOptions, AuditPlan } from './plan.js';

export type Stage = OpenStage & Pages;

/** `onNamed` hears the pages before anything slow starts, unless more are still to be found. */
export async function setStage(
  plan: AuditPlan,
  options: AuditOptions,
  defer: Defer,
  onNamed: (targets: Target[]) => Promise<void>,
): Promise<Stage> {
  const { cwd, settings, inputs } = plan;
  const base = baseOf(settings);
  const baseUrl = webBaseOf(settings);
  const say = (text: string) => options.onProgress?.({ kind: 'status', text });
  const open = async (typed: string[]): Promise<Target[]> => {
    if (typed.length === 0) return [];
    const { targets, close } = await openTargets(typed, { cwd, baseUrl });
    defer(close);
    return targets;
  };
  const sources = await readSources(inputs, settings, cwd);
  const { sitemap } = sources;
  const named = await open(sources.pages);
  const previews = await open(sources.previews);
  if (!settings.crawl && !settings.sitemap && previews.length === 0) await onNamed(named);
  const [home] = await open(base && sitemap && named.length === 0 ? [base] : []);
  const pages = named.length > 0 ? named : sitemap && isWeb(sitemap) ? [webTarget(sitemap)] : previews;
  const stage = await openStage(plan, pages, options, defer);
  const search = { settings: stage.settings, pace: stage.settings.pace, isLocal: isLoopback, say };
  const starts = { named, previews, sitemap, base: home };
  const found = await findPages(starts, search, stage.browsers, plan.interrupted?.found);
  return { ...found, ...stage };
}
