import type { Size } from '../../core/geometry.js';
import type { Step } from '../../core/run.js';
import { slugOf } from '../../core/text.js';
import type { Target } from '../../drivers/sites/targets.js';
import { redactPatterns } from '../../drivers/web/secrets.js';

/** Gives each step a file name of its own, also where letter case is all that tells two routes apart. */
export function createNamer(): (wanted: string) => string {
  const taken = new Set<string>();
  // Names are cut short, so all the pages under one long path may want the same.
  const copies = new Map<string, number>();
  return (wanted) => {
    let [name, copy] = [wanted, copies.get(wanted) ?? 1];
    while (taken.has(name)) name = `${wanted}-${++copy}`;
    copies.set(wanted, copy);
    taken.add(name);
    return name;
  };
}

/** A step with all that is known before its page is opened. Until then it counts as blocked. */
export function blankStep(
  { url, route }: Pick<Target, 'url' | 'route'>,
  viewport: Size,
  nameFor: (wanted: string) => string,
): Step {
  const safeRoute = redactPatterns(route);
  // A name that starts with `axe-` would be taken for axe's results by readers of the v1 layout.
  const page = slugOf(safeRoute.replace(/\.html?\b/, '')).replace(/^axe\b/, 'page-axe') || 'index';
  return {
    name: nameFor(`${page}-${viewport.width}`),
    index: 0,
    url: redactPatterns(url),
    route: safeRoute,
    viewport,
    action: { kind: 'navigate' },
    outcome: 'blocked',
    timings: {},
    screenshots: [],
    files: {},
    notes: [],
    notSeen: [],
  };
}
