// "Open the sign-in page": a page that a journey calls by its name, as people do.
import { quote } from '../../../core/text.js';
import { nameOf, textOf } from '../../../facts/names.js';
import { type Page, pageOf } from '../../../facts/page.js';
import { roleOf } from '../../../facts/roles.js';
import { selectorOf } from '../../../facts/selector.js';
import { visibleElementsOf } from '../../../facts/visibility.js';
import { type Actor, look, type Readied } from './actor.js';
import { approachQuery } from './approach.js';
import { StepError } from './step-error.js';

/** "sign-in", "Sign in" and `/signin.html` are one name. */
const squash = (text = ''): string => text.toLowerCase().replace(/\.html?$|[^\p{L}\p{N}]/gu, '');
const lastPartOf = (address = ''): string =>
  address
    .replace(/\?.*|\/+$/g, '')
    .split('/')
    .at(-1) ?? '';

function namesOf(page: Page): string[] {
  const { title, url } = page.snapshot;
  const headings = visibleElementsOf(page).filter(({ tag }) => tag === 'h1');
  return [...title.split(/\s[-–—|·:]\s/), lastPartOf(url), ...headings.map(textOf)].map(squash);
}

/** Stays when the page is the one named, and otherwise follows the link that leads there. */
export async function readyOpen(actor: Actor, name: string): Promise<Readied> {
  const here = await look(actor.tab);
  const page = pageOf(here.snapshot);
  const wanted = squash(name);
  if (namesOf(page).includes(wanted)) return { live: here, act: async () => {} };

  const link = visibleElementsOf(page).find(
    (el) => roleOf(el) === 'link' && [nameOf(el), lastPartOf(el.attrs.href)].map(squash).includes(wanted),
  );
  if (!link) {
    throw new StepError({
      kind: 'unreadable',
      reason: `This is not the ${quote(name)} page, and no link on it has that name.`,
      next: 'Give the address, as in: Go to /sign-in. Or name the control that leads there: Click "Sign in".',
    });
  }
  const target = `css=${selectorOf(link).selector}`;
  const { live, node, activate } = await approachQuery(actor, { target, purpose: 'click' });
  return { live, node, act: () => activate(1) };
}
