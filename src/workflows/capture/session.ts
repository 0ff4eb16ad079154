// The browser's part of a capture, from its start to its end, recorded in the summary stage by stage.
import type { Browser } from 'playwright-core';
import { withDeadline } from '../../drivers/deadline.js';
import { launchBrowser } from '../../drivers/web/browser.js';
import { type BrowserKeeper, borrowBrowser } from '../../drivers/web/browser-keeper.js';
import { rehearse } from '../../drivers/web/rehearsal.js';
import { redactPatterns } from '../../drivers/web/secrets.js';
import { openTab } from '../../drivers/web/tab.js';
import { createRedactor } from '../../formats/capture/redact.js';
import { CaptureBlocked, type CaptureSummary, noteOf, stage } from '../../formats/capture/summary.js';
import { arrive } from './arrive.js';
import { type CapturedEvidence, collectEvidence } from './evidence.js';
import type { CaptureRequest } from './request.js';
import { addressOf, type Visit } from './view.js';

const CLOSE_ATTEMPTS = 2;
const CLOSE_TIMEOUT_MS = 15_000;

async function close(browsers: BrowserKeeper, summary: CaptureSummary): Promise<void> {
  for (let attempt = 1; attempt <= CLOSE_ATTEMPTS && summary.exit_codes.cleanup !== 0; attempt++) {
    try {
      await withDeadline(browsers.close(), CLOSE_TIMEOUT_MS, () => {
        throw new Error('It did not answer.');
      });
      summary.exit_codes.cleanup = 0;
    } catch (error) {
      summary.exit_codes.cleanup = 1;
      summary.notes.push(`Closing the browser failed (attempt ${attempt}): ${noteOf(error)}`);
    }
  }
}

async function captureIn(
  browser: Browser,
  request: CaptureRequest,
  summary: CaptureSummary,
): Promise<CapturedEvidence> {
  const { url, viewport, settings, target, credentials, signal } = request;
  const codes = summary.exit_codes;
  const tab = await stage('open_failed', async () => {
    await rehearse(browser, settings);
    return openTab(browser, { url, viewport, settings: { ...settings, signal }, reducedMotion: true });
  });
  codes.open = 0;

  const visit: Visit = { tab, url, target };
  const redactor = createRedactor(credentials?.values.values() ?? []);
  const redact = (text: string) => redactor.text(tab.secrets.redactLog(text));
  try {
    const view = await stage('navigation_failed', () => arrive(visit, credentials, summary.login_env_vars));
    codes.goto = 0;
    codes.capture = 1;
    return await stage('incomplete_artifacts', () => collectEvidence(visit, view, redactor));
  } catch (error) {
    if (!(error instanceof CaptureBlocked)) throw error;
    // The navigation itself went well when it brought a page, even the wrong one.
    codes.goto ??= error.kind === 'navigation_failed' || !addressOf(visit) ? 1 : 0;
    throw new CaptureBlocked(error.kind, redact(error.message));
  } finally {
    const landed = addressOf(visit);
    // The caller's own address tells them no secret, even if a user name is part of it.
    if (landed) summary.final_url = landed === new URL(url).href ? redactPatterns(landed) : redact(landed);
    summary.notes.push(...tab.notes.map(redact));
    if (request.browsers) await tab.close();
  }
}

/** A stage's exit code is 1 from its start until it has succeeded. The caller ends that of `capture`. */
export async function runSession(
  request: CaptureRequest,
  summary: CaptureSummary,
): Promise<CapturedEvidence> {
  summary.exit_codes.open = 1;
  const browsers = borrowBrowser(request.browsers, () => launchBrowser(request.settings), request.signal);
  const browser = await stage('open_failed', () => browsers.current());
  try {
    return await captureIn(browser, request, summary);
  } finally {
    await close(browsers, summary);
  }
}
