// Opens one story of a Storybook, and waits until it has rendered and played.
import { stripVTControlCharacters } from 'node:util';
import type { Step } from '../../core/run.js';
import { collapseSpace, truncate } from '../../core/text.js';
import { BlockedError, browserMessageOf, guarded } from './blocked.js';
import { timed } from './collect.js';
import { loginWallOf } from './login-wall.js';
import { navigate } from './navigate.js';
import { settle, settleSeconds } from './settle.js';
import type { Tab } from './tab.js';

const POLL_MS = 50;
const GRACE_SECONDS = 2;
const MAX_MESSAGE_LENGTH = 300;

/**
 * Runs in the page's own world, where Storybook is. It gives nothing while the story is under way, and then
 * `{ error }`. Storybook's channel remembers the last event of each kind, so none can be missed.
 */
const OUTCOME = `(() => {
  const last = (event) => window.__STORYBOOK_ADDONS_CHANNEL__?.last?.(event);
  const shows = (mode) => document.body?.classList.contains('sb-show-' + mode);
  const [thrown] = last('playFunctionThrewException') ?? last('storyThrewException') ?? [];
  if (thrown) return { error: String(thrown.message ?? thrown) };
  if (shows('errordisplay')) return { error: document.getElementById('error-message')?.textContent ?? '' };
  if (last('storyMissing')) return { error: 'Storybook does not know this story.' };
  return last('storyRendered') ? {} : undefined;
})()`;

async function awaitStory(tab: Tab): Promise<void> {
  const outcome = await tab.page
    .waitForFunction<{ error?: string }>(OUTCOME, undefined, { polling: POLL_MS })
    .catch((error) => {
      if (!/^Timeout/.test(browserMessageOf(error))) throw error;
      throw new BlockedError({
        kind: 'not_ready',
        note: `The story had not rendered and played after ${tab.settings.timeout} s.`,
        next: 'Open it in Storybook to see what it waits for, or raise --timeout.',
      });
    });
  const { error } = await outcome.jsonValue();
  if (error === undefined) return;
  throw new BlockedError({
    kind: 'crashed',
    note: `The story failed: ${truncate(collapseSpace(stripVTControlCharacters(error)), MAX_MESSAGE_LENGTH)}`,
    next: 'Open it in Storybook to see the whole error, or leave it out with --exclude.',
  });
}

/** `visit`, for a story. Nothing is scrolled or dismissed before its play function has ended. */
export async function visitStory(tab: Tab, step: Step, address: string): Promise<void> {
  await timed(step, 'load', () =>
    guarded(tab, 2 * tab.settings.timeout + GRACE_SECONDS, async () => {
      await navigate(tab, address);
      const wall = await loginWallOf(tab, address);
      if (wall) throw new BlockedError(wall);
      await awaitStory(tab);
    }),
  );
  await timed(step, 'settle', () => guarded(tab, settleSeconds(tab), () => settle(tab)));
}
