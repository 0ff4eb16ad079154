import { messageOf, UserError } from '../../core/errors.js';
import type { Blocker } from '../../core/run.js';
import { withDeadline } from '../deadline.js';
import type { Tab } from './tab.js';

/** One page cannot be audited. The others go on. */
export class BlockedError extends Error {
  override readonly name = 'BlockedError';
  readonly blocker: Blocker;
  /** A further sentence of advice that holds only for an audit, which may start a server and open many pages. */
  readonly auditAdvice: string | undefined;

  constructor(blocker: Blocker, auditAdvice?: string) {
    super(blocker.note);
    this.blocker = blocker;
    this.auditAdvice = auditAdvice;
  }
}

/** Playwright's message without the name of the call that failed. */
export const browserMessageOf = (error: unknown): string => messageOf(error).replace(/^\w+\.\w+: /, '');

const crashError = (): BlockedError =>
  new BlockedError(
    {
      kind: 'crashed',
      note: 'The tab crashed or was closed while the page was open.',
      next: 'Open the page by hand to see whether it runs out of memory.',
    },
    'A lower --concurrency leaves more for each page.',
  );

function asBlocked(tab: Tab, error: unknown): BlockedError {
  if (error instanceof BlockedError) return error;
  if (tab.page.isClosed() || /crashed/i.test(messageOf(error))) return crashError();
  return new BlockedError({
    kind: 'capture_failed',
    note: `The page could not be captured: ${browserMessageOf(error)}`,
    next: 'Run again. If the page keeps navigating or changing, name an element to wait for with --wait-for.',
  });
}

/** Turns a hang, a crash or any failure of the browser during `work` into a `BlockedError`. */
export async function guarded<T>(tab: Tab, seconds: number, work: () => Promise<T>): Promise<T> {
  let onCrash = () => {};
  // Protocol calls to a crashed tab never return.
  const crash = new Promise<never>((_resolve, reject) => {
    onCrash = () => reject(crashError());
    tab.page.once('crash', onCrash);
  });
  try {
    return await withDeadline(Promise.race([work(), crash]), seconds * 1000, () => {
      throw new BlockedError({
        kind: 'not_ready',
        note: `The page stopped responding: it was not ready after ${tab.settings.timeout} s.`,
        next: 'Look for a script that never returns, or raise --timeout.',
      });
    });
  } catch (error) {
    if (error instanceof UserError) throw error;
    const { blocker, auditAdvice } = asBlocked(tab, error);
    throw new BlockedError({ ...blocker, note: tab.secrets.redactLog(blocker.note) }, auditAdvice);
  } finally {
    tab.page.off('crash', onCrash);
  }
}
