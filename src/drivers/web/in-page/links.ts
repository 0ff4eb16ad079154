// Where a page leads.
import { walkTree } from './roots.js';

export interface Link {
  /** Absolute. */
  href: string;
  /** Its text, and whatever else names it. */
  labels: string[];
  /** A script sends it as another request than a GET, or asks first. */
  acts: boolean;
  downloads: boolean;
}

const MAX_LINKS = 50_000;
const MAX_LABEL_LENGTH = 200;
const METHODS = ['data-method', 'data-turbo-method', 'data-ajax-method', 'up-method'];
const ACTING = `[data-confirm], [data-turbo-confirm], [onclick*="confirm("], [hx-confirm], [hx-delete],
  [hx-post], [hx-put], [hx-patch]`;

function linkOf(element: Element): Link[] {
  const inner = element.querySelector('[alt], [aria-label]');
  const labels = [
    element.textContent,
    // The text of a link in a shadow root is often slotted in.
    ...(element.querySelector('slot')?.assignedNodes() ?? []).map((node) => node.textContent),
    ...['aria-label', 'title', 'alt'].map((name) => element.getAttribute(name) ?? inner?.getAttribute(name)),
  ];
  try {
    return [
      {
        href: new URL(element.getAttribute('href') ?? '', element.baseURI).href,
        labels: labels.flatMap((label) => label?.trim().slice(0, MAX_LABEL_LENGTH) || []),
        acts:
          element.matches(ACTING) ||
          METHODS.some((name) => !/^(get)?$/i.test(element.getAttribute(name) ?? '')),
        downloads: element.hasAttribute('download'),
      },
    ];
  } catch {
    return [];
  }
}

/** Hidden links count too, since most are in a closed menu. */
export const readLinks = (): Link[] =>
  walkTree()
    .elements.filter((element) => element.matches('a[href], area[href]'))
    .slice(0, MAX_LINKS)
    .flatMap(linkOf);

/** Whether the parsed document is all that there will ever be. */
export const isInert = (): boolean =>
  !document.querySelector('script:not([type*="json"]), [onload], meta[http-equiv="refresh" i]');
