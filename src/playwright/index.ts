// `uxray/playwright`: audits the page that a test has open.
import { createRequire } from 'node:module';
import type { Expect, TestInfo } from '@playwright/test';
import type { Page } from 'playwright-core';
import { UserError } from '../core/errors.js';
import type { AuditResult } from '../core/evaluation.js';
import type { Finding } from '../core/finding.js';
import type { Severity } from '../core/severity.js';
import { failingOf, renderAssertion } from '../report/assertion.js';
import type { PageAuditOptions } from '../workflows/live-page.js';

export type { AuditResult, Finding, PageAuditOptions };

export interface UxMatcherOptions extends Omit<PageAuditOptions, 'failOn'> {
  /** The least severity that fails the test. The default is the config's, or `high`. */
  failOn?: Severity;
}

const DEFAULT_FAIL_ON = 'high';
const MAX_CROPS = 10;

/** Not at import: Playwright loads every test file once only to list its tests. */
const livePage = () => import('../workflows/live-page.js');
// A worker loads it while its browser starts, and so spares the first test's time-out.
if (process.env.TEST_WORKER_INDEX !== undefined) livePage().catch(() => {});

const auditsByTest = new WeakMap<TestInfo, number>();

/** Undefined outside Playwright Test, which need not be installed. */
async function runningTest(): Promise<TestInfo | undefined> {
  if (process.env.TEST_WORKER_INDEX === undefined) return undefined;
  return import('@playwright/test').then(({ test }) => test.info()).catch(() => undefined);
}

/** In the test's own folder, where no other worker writes or prunes. */
function nextFolderOf(test: TestInfo): string {
  const count = (auditsByTest.get(test) ?? 0) + 1;
  auditsByTest.set(test, count);
  return test.outputPath(`uxray-${count}`);
}

/** A test runner prints the message alone. */
function withAdvice(error: unknown): never {
  if (!(error instanceof UserError)) throw error;
  const { code, message, reason, next, cause } = error;
  throw new UserError(code, {
    message: [message, reason, next].filter(Boolean).join('\n'),
    reason,
    next,
    cause,
  });
}

/** Audits `page` as it is now, and leaves it so. */
export async function auditPage(page: Page, options: PageAuditOptions = {}): Promise<AuditResult> {
  const test = await runningTest();
  const out = options.out ?? (test && nextFolderOf(test));
  const { auditLivePage } = await livePage();
  return auditLivePage(page, { ...options, out }).catch(withAdvice);
}

async function attach(
  test: TestInfo,
  { runDir, reportPath }: AuditResult,
  failing: Finding[],
): Promise<void> {
  await test.attach('uxray report', { path: reportPath, contentType: 'text/html' });
  const { cropOf } = await livePage();
  for (const finding of failing.slice(0, MAX_CROPS)) {
    const crop = await cropOf(runDir, finding);
    if (!crop) continue;
    const name = `uxray ${finding.checkId} ${finding.fingerprint}`;
    await test.attach(name, { body: Buffer.from(crop.data), contentType: crop.mimeType });
  }
}

/** For `expect.extend({ toPassUxAudit })`. Passes when no finding is rated `failOn` or worse. */
export async function toPassUxAudit(
  this: { isNot: boolean },
  page: Page,
  options: UxMatcherOptions = {},
): Promise<{ name: string; pass: boolean; message: () => string }> {
  const result = await auditPage(page, options);
  const failOn = result.gate?.failOn ?? DEFAULT_FAIL_ON;
  const failing = failingOf(result, failOn);
  const test = await runningTest();
  if (test) await attach(test, result, failing);

  const name = 'toPassUxAudit';
  // A check that broke has shown neither that the page is sound nor that it is not.
  const isUnproved = failing.length === 0 && result.notSeen.some(({ kind }) => kind === 'errored');
  const call = `expect(page).${this.isNot ? 'not.' : ''}${name}()`;
  return {
    name,
    pass: isUnproved ? this.isNot : failing.length === 0,
    message: () => `${call} failed\n\n${renderAssertion(result, failOn, process.cwd())}`,
  };
}

type UxExpect = Expect<{ toPassUxAudit: typeof toPassUxAudit }>;
let extended: UxExpect | undefined;

function extendedExpect(): UxExpect {
  const load = (): typeof import('@playwright/test') => createRequire(import.meta.url)('@playwright/test');
  extended ??= load().expect.extend({ toPassUxAudit });
  return extended;
}

/** Playwright Test's `expect`, with `toPassUxAudit`. It is loaded at its first use, since `auditPage` does without. */
export const expect = new Proxy(() => {}, {
  apply: (_target, self, args) => Reflect.apply(extendedExpect(), self, args),
  get: (_target, key) => Reflect.get(extendedExpect(), key),
}) as unknown as UxExpect;
