import { onTestFinished } from 'vitest';
import { PLAIN_CONDITIONS } from '../../src/core/persona.js';
import { openTabFor } from '../../src/drivers/web/journey/conditions.js';
import { prepare } from '../../src/drivers/web/journey/prepare.js';
import { StepError } from '../../src/drivers/web/journey/step-error.js';
import { navigate } from '../../src/drivers/web/navigate.js';
import { DESKTOP, sharedBrowser, testSettings } from '../support/browser.js';
import { serve } from '../support/site.js';

/** Opens `/` under some conditions. `failure` gives what an action that must fail says, without the long wait. */
export async function openActing(htmlOrRoutes, someConditions = {}) {
  const site = await serve(typeof htmlOrRoutes === 'string' ? { '/': htmlOrRoutes } : htmlOrRoutes);
  const conditions = { ...PLAIN_CONDITIONS, ...someConditions };
  const settings = testSettings();
  const tab = await openTabFor(await sharedBrowser(), {
    url: site.url(),
    viewport: DESKTOP,
    settings,
    conditions,
  });
  onTestFinished(tab.close);
  await navigate(tab, site.url());
  await tab.page.waitForLoadState();

  const ready = (action) => prepare(tab, action, { conditions, baseUrl: site.url() });
  const act = async (action) => (await ready(action)).commit();
  const failure = async (action) => {
    tab.settings.timeout = 0.1;
    const outcome = await act(action).catch((error) => error);
    tab.settings.timeout = settings.timeout;
    if (!(outcome instanceof StepError))
      throw new Error(`No StepError: ${outcome.stack ?? `${JSON.stringify(action)} passed`}`);
    return { ...outcome.failure, effort: outcome.effort };
  };
  const click = (target, more = {}) => act({ kind: 'click', target, ...more });
  return { tab, site, ready, act, click, failure, read: (script) => tab.page.evaluate(script) };
}

export const effort = (clicks, keys = 0, confirmations = 0) => ({ clicks, keys, confirmations });
