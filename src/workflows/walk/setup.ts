// The config's `setup` journey: signs in once, so that every page and journey of the run starts signed in.

import type { Browser } from 'playwright-core';
import type { Environment } from '../../core/environment.js';
import { UserError } from '../../core/errors.js';
import type { Journey } from '../../core/journey.js';
import { PLAIN_CONDITIONS } from '../../core/persona.js';
import type { Settings } from '../../core/settings.js';
import { BlockedError } from '../../drivers/web/blocked.js';
import { watchSignIn } from '../../drivers/web/login.js';
import type { TabSettings } from '../../drivers/web/tab.js';
import { readJourneys } from '../../formats/journey/read.js';
import { leadInOf, openPlayer, playQuietly, secretsOf } from './player.js';

const VIEWPORT = { width: 1280, height: 800 };

export async function readSetup(path: string, where: { cwd: string; env: Environment }): Promise<Journey> {
  const [journey, ...others] = await readJourneys([path], where);
  if (journey && others.length === 0) return journey;
  throw new UserError('invalid-setup', {
    message: `${path} must hold exactly one journey to serve as "setup".`,
    next: 'Move the others to another file.',
  });
}

export async function signIn(
  browser: Browser,
  settings: Settings,
  journey: Journey,
  baseUrl: string,
  env: Environment,
): Promise<TabSettings['signIn']> {
  const player = await openPlayer(browser, settings, {
    journey,
    viewport: VIEWPORT,
    conditions: PLAIN_CONDITIONS,
    baseUrl,
    env,
  });
  try {
    await playQuietly(player, [...leadInOf(player), ...journey.steps]);
    const { state } = await watchSignIn(player.tab.page.context(), Promise.resolve());
    return { state, secrets: secretsOf(journey, env) };
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    const { note, next } = error.blocker;
    throw new UserError('setup-failed', {
      message: 'The setup journey did not finish, so nothing was audited.',
      reason: note,
      next,
    });
  } finally {
    await player.tab.close();
  }
}
