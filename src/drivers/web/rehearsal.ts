// Some settings only the browser can judge. They are tried on an empty tab first, so that a mistake is told
// once, as a mistake, and before an earlier run is cleared.
import type { Browser, BrowserContext } from 'playwright-core';
import { UserError } from '../../core/errors.js';
import type { Mock, Settings } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import { kindOfPath } from '../../io/read.js';
import { browserMessageOf } from './blocked.js';
import { installMocks } from './routing.js';
import { selectorError } from './settle.js';
import { readStorageState } from './storage-state.js';

async function tryMock(context: BrowserContext, mock: Mock): Promise<void> {
  const refusal = (reason: string) =>
    new UserError('invalid-mock', {
      message: `The mock for ${quote(mock.url, 200)} cannot be used.`,
      reason,
      next: 'Mend it under "mocks" in the config.',
    });
  if (mock.file && (await kindOfPath(mock.file)) !== 'file') throw refusal(`There is no file ${mock.file}.`);
  await installMocks(context, [mock]).catch((error) => {
    throw refusal(browserMessageOf(error));
  });
}

async function tryCookies(context: BrowserContext, path: string): Promise<void> {
  await context.addCookies((await readStorageState(path)).cookies).catch(() => {
    throw new UserError('invalid-storage-state', {
      message: `${path} holds a cookie that the browser refuses.`,
      next: 'Save the sign-in again with `uxray login <url>`.',
    });
  });
}

export async function rehearse(browser: Browser, { mocks, storageState, waitFor }: Settings): Promise<void> {
  if (mocks.length + waitFor.length === 0 && !storageState) return;
  const context = await browser.newContext();
  try {
    if (storageState) await tryCookies(context, storageState);
    for (const mock of mocks) await tryMock(context, mock);
    if (waitFor.length === 0) return;
    const page = await context.newPage();
    for (const selector of waitFor) {
      await page
        .locator(selector)
        .count()
        .catch((error) => {
          throw selectorError(selector, error);
        });
    }
  } finally {
    await context.close();
  }
}
