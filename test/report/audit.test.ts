import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { countBySeverity, verdictOf } from '../../src/core/severity.js';
import { renderAudit } from '../../src/report/audit.js';

const PIPE = { colour: false, columns: Number.POSITIVE_INFINITY, cwd: '/app' };
const CART = 'http://localhost:3000/cart';

const step = (name, more = {}) => ({
  name,
  url: CART,
  viewport: { width: 375, height: 667 },
  outcome: 'seen',
  notes: [],
  ...more,
});

const occurrence = (more = {}) => ({
  url: CART,
  viewport: '375x667',
  selector: '#cart > .card',
  frames: [],
  screenshot: 'screenshots/cart-375.png',
  ...more,
});

const finding = (more = {}) => ({
  severity: 'high',
  checkId: 'sideways-scroll',
  rule: 'The page scrolls sideways',
  locator: 'main region "Basket"',
  summary: 'It sticks out by 41 px.',
  recommendation: 'Use max-width.',
  fingerprint: '0123456789abcdef',
  evidence_path: 'snapshots/cart-375.json',
  occurrences: [occurrence()],
  ...more,
});

const result = (findings, { steps = [step('cart-375')], ...more } = {}) => ({
  findings,
  verdict: verdictOf(findings),
  counts: countBySeverity(findings),
  ignored: [],
  expired: [],
  notSeen: [],
  run: { steps, settings: {} },
  runDir: '/app/run',
  reportPath: '/app/run/report.html',
  ...more,
});

test('tells findings, then caveats, then the verdict', () => {
  const gone = pathToFileURL('/app/old page.html').href;
  const blocker = { kind: 'http_error', note: 'It answered 404.', next: 'Check the address.' };
  const overflow = finding({
    wcag: ['1.4.10'],
    cause: { declaration: 'width: 400px', selector: '.card', file: 'css/app.css', line: 41 },
    occurrences: [
      occurrence({ frames: ['#shop'] }),
      occurrence({ viewport: '320x568' }),
      occurrence({ url: gone }),
      occurrence({ selector: '#other' }),
    ],
  });
  const audit = result([overflow], {
    steps: [
      step('cart-375', { notes: ['Dismissed a dialog.'] }),
      step('old', { url: gone, outcome: 'blocked', blocker }),
    ],
    notSeen: [{ kind: 'frame', note: 'A frame did not load.', steps: ['cart-375'] }],
    ignored: [{ checkId: 'clipped-text', locator: 'p', reason: 'A ticker' }],
    expired: [{ check: 'axe-label', selector: '#q', reason: 'Next sprint', expires: '2020-01-31' }],
    gate: { failOn: 'medium', tripped: true },
  });
  expect(renderAudit(audit, PIPE)).toBe(`HIGH  The page scrolls sideways
      sideways-scroll · 1 finding · WCAG 1.4.10

  main region "Basket"
    It sticks out by 41 px.
    where        http://localhost:3000/cart at 375x667 and 320x568, and 1 more page (4 occurrences)
    selector     #shop » #cart > .card
    cause        .card { width: 400px } in css/app.css:41
    evidence     run/screenshots/cart-375.png
    fingerprint  0123456789abcdef

  Fix: Use max-width.

Could not be audited
  old page.html at 375x667
    It answered 404.
  Next: Check the address.

Not seen or not judged
  - A frame did not load. (http://localhost:3000/cart at 375x667)

Notes
  - Dismissed a dialog. (http://localhost:3000/cart at 375x667)

Ignored
  - 1 finding: A ticker (clipped-text)

Expired ignore rules: renew or remove them
  - axe-label on #q, until 2020-01-31: Next sprint

Audited   1 of 2 pages at 375x667
Findings  1: 1 high (1 ignored)
Gate      tripped by 1 finding rated medium or worse
Verdict   FIX_REQUIRED, for the pages that were seen
Run       run
Report    run/report.html
`);
});

test('sixty findings of one rule do not drown a worse one, and --verbose lists them all', () => {
  const faint = Array.from({ length: 60 }, (_, n) =>
    finding({ checkId: 'contrast', severity: 'medium', locator: `faint ${n}`, recommendation: 'Darken it.' }),
  );
  const audit = result([...faint, finding({ severity: 'critical' })]);
  const brief = renderAudit(audit, PIPE);
  expect(brief).toMatch(/^CRITICAL/);
  expect(brief.match(/faint \d+/g)).toHaveLength(3);
  expect(brief).toContain('and 57 more');
  expect(brief.match(/Darken it/g)).toHaveLength(1);
  expect(renderAudit(audit, PIPE, { verbose: true }).match(/faint \d+/g)).toHaveLength(60);
});

test('a finding whose severity or fix differs from its group says so', () => {
  const other = finding({ severity: 'low', locator: 'footer', recommendation: 'Wrap the text.' });
  expect(renderAudit(result([other, finding()]), PIPE)).toMatch(
    /Use max-width.*footer \(low\).*Wrap the text/s,
  );
});

test('files outside the working folder are named from the folder that they share', () => {
  const [url, other] = ['/srv/site/shop/cart.html', '/srv/site/index.html'].map(
    (path) => pathToFileURL(path).href,
  );
  const steps = [step('a', { url }), step('b', { url: other })];
  const text = renderAudit(result([finding({ occurrences: [occurrence({ url })] })], { steps }), PIPE);
  expect(text).toMatch(/where +shop\/cart.html at 375x667\n.*2 pages at 375x667, in \/srv\/site\n/s);
});

test('a run that saw nothing claims neither a clean page nor a passed gate', () => {
  const steps = [step('a', { outcome: 'blocked' })];
  const gate = { failOn: 'low', tripped: false };
  expect(renderAudit(result([], { steps, gate, verdict: 'BLOCKED' }), PIPE)).not.toMatch(/none|passed/);
  expect(renderAudit(result([], { gate }), PIPE)).toMatch(/Findings +none\nGate +passed/);
});

test('page text cannot steer the terminal or forge a line', () => {
  const text = 'a\u001b[31m\u001b]0;title\u0007\u009b2J\u202eb\r\nVerdict   PROCEED';
  const printed = renderAudit(result([finding({ locator: text, summary: text })]), PIPE);
  expect(printed.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(printed.match(/^Verdict.*/gm)).toEqual(['Verdict   FIX_REQUIRED']);
});

test('wraps by what shows, in colour too, and keeps paths whole', () => {
  const screenshot = `screenshots/${'long-'.repeat(10)}.png`;
  const summary = `${'画面 '.repeat(30)}end`;
  const audit = result([finding({ summary, occurrences: [occurrence({ screenshot })] })]);
  const narrow = renderAudit(audit, { ...PIPE, columns: 50 });
  const tooWide = narrow.split('\n').filter((line) => line.replaceAll('画面', '....').length > 50);
  expect(tooWide).toEqual([`    evidence     run/${screenshot}`]);

  const coloured = renderAudit(audit, { ...PIPE, columns: 50, colour: true });
  expect(coloured).not.toBe(narrow);
  expect(stripVTControlCharacters(coloured)).toBe(narrow);
});
