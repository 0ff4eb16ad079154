// All state that is worth a link lives in the address, as `#<view>?<name>=<value>`.

import { useEffect, useState } from 'preact/hooks';
import { decoded } from '../../../core/url.js';

export type Params = Record<string, string | undefined>;

export interface Route {
  /** Such as `findings` or `finding-<fingerprint>`. Empty for the first view. */
  view: string;
  params: Params;
}

function currentRoute(): Route {
  // `#/pages` is `#pages` too: an audit tells pages apart by such routes, and not by anchors.
  const [view = '', ...query] = location.hash.replace(/^#\/?/, '').split('?');
  return { view: decoded(view), params: Object.fromEntries(new URLSearchParams(query.join('?'))) };
}

export function hrefOf(view: string, params: Params = {}): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#${encodeURIComponent(view)}${given.length > 0 ? `?${new URLSearchParams(given)}` : ''}`;
}

export const findingHref = ({ fingerprint }: { fingerprint: string }): string =>
  hrefOf(`finding-${fingerprint}`);

export const screenHref = ({ name }: { name: string }, params?: Params): string =>
  hrefOf(`page-${name}`, params);

export type Refine = (changes: Params) => void;

/** `refine` changes the view's parameters with no new entry in the history. `visit` counts the navigations. */
export function useRoute(firstView: string): Route & { refine: Refine; visit: number } {
  const [route, setRoute] = useState({ ...currentRoute(), visit: 0 });
  useEffect(() => {
    const follow = () => setRoute(({ visit }) => ({ ...currentRoute(), visit: visit + 1 }));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  const view = route.view || firstView;
  const refine: Refine = (changes) => {
    const params = { ...route.params, ...changes };
    setRoute({ ...route, params });
    remember({}, hrefOf(view, params));
  };
  return { ...route, view, refine };
}

/** Keeps `state` with the history's entry, for the way back. */
export function remember(state: { scrollY?: number; href?: string }, href?: string): void {
  try {
    history.replaceState({ ...history.state, ...state }, '', href);
  } catch {
    // Safari limits how often, and a sandboxed preview forbids it. Only the link is lost.
  }
}
