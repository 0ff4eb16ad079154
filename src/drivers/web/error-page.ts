// Error pages that are served with a status of success.
import { quote } from '../../core/text.js';
import { textOf } from '../../facts/names.js';
import type { Page } from '../../facts/page.js';
import { isHeading } from '../../facts/roles.js';
import { isDrawn, visibleElementsOf } from '../../facts/visibility.js';

const DEV_OVERLAYS = new Set(['vite-error-overlay', 'webpack-dev-server-client-overlay']);
const ERROR_HEADLINE =
  /^(error:? )?([45]\d\d\W*)?(40[34]|50[023]|(page )?not found|internal server error|bad gateway|service unavailable|something went wrong|(unexpected )?application error\b.*)[.!]?$/i;
/** A page with more to say than this is about an error, and not one itself. */
const ERROR_PAGE_CHARS = 500;

/** What says that the page is an error page, if anything does. */
export function errorSignOf(page: Page): string | undefined {
  const overlay = page.elements.find((el) => DEV_OVERLAYS.has(el.attrs.id ?? el.tag) && isDrawn(el));
  if (overlay) return "the development server's error overlay";
  const heading = visibleElementsOf(page).find(isHeading);
  const isError =
    heading && ERROR_HEADLINE.test(textOf(heading)) && textOf(heading.root).length < ERROR_PAGE_CHARS;
  return isError ? `an error page headed ${quote(textOf(heading))}` : undefined;
}
