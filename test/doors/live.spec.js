// Run by Playwright Test, in a project that playwright.test.ts sets up.
import { expect as baseExpect, test } from '@playwright/test';
import { auditPage, expect, toPassUxAudit } from 'uxray/playwright';

const idsOf = ({ findings }) => findings.map(({ checkId }) => checkId);

const stateOf = (page) =>
  page.evaluate(() => ({
    scroll: [scrollY, document.querySelector('#pane').scrollTop],
    focus: [document.activeElement.id, document.activeElement.selectionStart],
    window: [innerWidth, innerHeight, devicePixelRatio, navigator.maxTouchPoints],
    media: ['prefers-color-scheme: dark', 'prefers-reduced-motion'].map((q) => matchMedia(`(${q})`).matches),
    animations: document.getAnimations().map(({ playState, playbackRate }) => [playState, playbackRate]),
    html: document.documentElement.outerHTML,
    globals: Object.keys(window),
  }));

const listenersOf = (page) => page.eventNames().map((name) => [name, page.listenerCount(name)]);

async function useBusyPage(page) {
  await page.goto('/busy');
  await page.locator('#name').fill('Ada');
  await page.evaluate(async () => {
    scrollTo(0, 300);
    document.querySelector('#pane').scrollTop = 20;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    heard.length = 0;
  });
}

test.describe('on a phone', () => {
  const viewport = { width: 400, height: 600 };
  test.use({ viewport, isMobile: true, hasTouch: true, deviceScaleFactor: 2, colorScheme: 'dark' });

  test('leaves the page as it was', async ({ page, context }) => {
    await page.goto('/noisy');
    await useBusyPage(page);
    context.on('page', () => test.fail());
    const [state, listeners] = [await stateOf(page), listenersOf(page)];
    const [result, again] = await Promise.all([auditPage(page), auditPage(page)]);

    expect(await stateOf(page)).toEqual(state);
    expect(await page.evaluate('heard')).toEqual([]);
    expect(listenersOf(page)).toEqual(listeners);
    expect(idsOf(again)).toEqual(idsOf(result));
    expect(again.runDir).not.toBe(result.runDir);
    expect(result.run.settings).toMatchObject({ viewports: [viewport], colorScheme: 'dark', probes: false });
    expect(idsOf(result)).toContain('clipped-text');
    const logged = result.findings.filter(({ category }) => category === 'console');
    expect(logged.map(({ summary }) => summary).join()).toMatch(/Cart failed/);
    expect(JSON.stringify(logged)).not.toContain('Earlier page');
    await page.keyboard.type('m');
    await expect(page.locator('#name')).toHaveValue('Adam');
  });
});

test('probes on request', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await useBusyPage(page);
  const { scroll, focus, media, window, animations } = await stateOf(page);
  const result = await auditPage(page, { probes: true });
  expect(idsOf(result)).toContain('focus-invisible');
  expect(Object.values(result.outcomes)[0]['no-reflow']).toBe('undecided');
  expect(await stateOf(page)).toMatchObject({ scroll, focus, media, window, animations });
  expect(await page.evaluate('heard')).not.toContain('resize');
});

test('negates, with a custom check', async ({ page }) => {
  await page.goto('/shop');
  await page.setContent((await page.content()).replace('height:44px', 'height:30px'));
  await expect.soft(page).not.toPassUxAudit({ customChecks: 'checks/button-height.mjs' });
  await expect(baseExpect.extend({ toPassUxAudit })(page).not.toPassUxAudit()).rejects.toThrow(
    /not\.toPassUxAudit.*has no finding rated high/s,
  );
});

test('refuses what it cannot audit', async ({ page }) => {
  await expect(auditPage(page.locator('body'))).rejects.toThrow(/not a locator/);
  // The name is all that tells another engine's page apart, and only Chromium is installed.
  const context = () => ({ browser: () => ({ browserType: () => ({ name: () => 'webkit' }) }) });
  await expect(auditPage({ mainFrame() {}, context })).rejects.toThrow(/in webkit\.\nSkip the audit/);
  await page.close();
  await expect(expect(page).not.toPassUxAudit()).rejects.toThrow(/page is closed/);
});

// Last, since a failure costs a new worker.
test('fails', async ({ page }) => {
  await page.goto('/busy');
  await expect(page).toPassUxAudit({ failOn: 'medium' });
});
