// The frame around the views: tabs, theme, messages, and where the reader is put after each move.
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { ReportContext, SayContext, useReport } from './context.js';
import { Criteria } from './criteria.js';
import type { FilterProps } from './filters.js';
import { Finding } from './finding.js';
import { Findings } from './findings.js';
import { Journeys } from './journeys.js';
import { caveatsOf, NotSeen } from './not-seen.js';
import { Page } from './page.js';
import { Pages, pagesOf } from './pages.js';
import { Icon } from './parts.js';
import type { Report } from './report.js';
import { remember, useRoute } from './route.js';

const MESSAGE_MS = 6000;

function tabsOf(report: Report) {
  const { grading, findings, films, changesOnly } = report;
  const caveats = caveatsOf(report).flatMap(([, all]) => all);
  return [
    grading && { view: 'criteria', name: 'Criteria', count: grading.criteria.length },
    { view: 'findings', name: changesOnly ? 'Changes' : 'Findings', count: findings.length },
    pagesOf(report).length > 0 && { view: 'pages', name: 'Pages', count: pagesOf(report).length },
    films.length > 0 && { view: 'journeys', name: 'Journeys', count: films.length },
    { view: 'not-seen', name: 'Not seen', count: caveats.length },
  ].flatMap((tab) => tab || []);
}

/** The view, and the tab that it belongs to. */
function resolve(report: Report, view: string, props: FilterProps) {
  const { findings, screens, grading, films } = report;
  if (view === 'findings') return { tab: view, content: <Findings {...props} /> };
  if (view === 'pages') return { tab: view, content: <Pages {...props} /> };
  if (view === 'journeys' && films.length > 0) return { tab: view, content: <Journeys /> };
  if (view === 'criteria' && grading) return { tab: view, content: <Criteria grading={grading} /> };
  if (view === 'not-seen') return { tab: view, content: <NotSeen /> };
  const finding = findings.find(({ fingerprint }) => view === `finding-${fingerprint}`);
  if (finding) return { tab: 'findings', content: <Finding finding={finding} {...props} /> };
  const screen = screens.find(({ name }) => view === `page-${name}`);
  if (screen)
    return { tab: screen.isInJourney ? 'journeys' : 'pages', content: <Page screen={screen} {...props} /> };
  return { tab: undefined, content: <Missing view={view} /> };
}

function Missing({ view }: { view: string }) {
  const rule = useReport().ignored.find(({ fingerprint }) => view === `finding-${fingerprint}`);
  return (
    <div class="empty">
      <h1 tabIndex={-1}>This report does not have that</h1>
      <p>
        {rule
          ? `The finding is ignored: ${rule.reason}`
          : 'The link is for another run, or its finding is gone.'}
      </p>
      <a href="#findings">See this run’s findings</a>
    </div>
  );
}

function ThemeSwitch() {
  const [isDark, setDark] = useState(() => matchMedia('(prefers-color-scheme: dark)').matches);
  const toggle = () => {
    document.documentElement.dataset.theme = isDark ? 'light' : 'dark';
    setDark(!isDark);
  };
  return (
    <button type="button" class="button theme" aria-pressed={isDark} onClick={toggle}>
      <Icon name="theme" /> Dark
    </button>
  );
}

function focusSearch(event: KeyboardEvent): void {
  const search = document.querySelector<HTMLElement>('input[type=search]');
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (event.key !== '/' || event.ctrlKey || event.metaKey || isTyping || !search) return;
  event.preventDefault();
  search.focus();
}

function notePlace({ target }: MouseEvent): void {
  const href = target instanceof Element ? target.closest('a')?.getAttribute('href') : undefined;
  if (href) remember({ scrollY, href });
}

/** A new view starts at its heading. The way back leads to the link that was followed. */
function restorePlace(): void {
  const place: { scrollY?: number; href?: string } = history.state ?? {};
  const link = [...document.querySelectorAll<HTMLElement>('main a')].find(
    (a) => a.getAttribute('href') === place.href,
  );
  (link ?? document.querySelector('h1'))?.focus({ preventScroll: true });
  scrollTo(0, place.scrollY ?? 0);
}

export function App({ report }: { report: Report }) {
  const { view, params, refine, visit } = useRoute(report.grading ? 'criteria' : 'findings');
  const [message, setMessage] = useState<{ text: string }>();
  useEffect(() => {
    const timer = message && setTimeout(() => setMessage(undefined), MESSAGE_MS);
    return () => clearTimeout(timer);
  }, [message]);
  useEffect(() => {
    history.scrollRestoration = 'manual';
    addEventListener('keydown', focusSearch);
    addEventListener('click', notePlace);
  }, []);
  useLayoutEffect(() => {
    if (visit > 0) restorePlace();
  }, [visit]);

  const { tab, content } = resolve(report, view, { params, refine });
  return (
    <ReportContext.Provider value={report}>
      <SayContext.Provider value={(text) => setMessage({ text })}>
        <header class="top">
          <p class="brand">
            <Icon name="logo" /> <span>uxray</span>
          </p>
          <nav aria-label="Views">
            {tabsOf(report).map(({ view: to, name, count }) => (
              <a key={to} href={`#${to}`} aria-current={to === tab ? 'page' : undefined}>
                {name} <small>{count.toLocaleString('en')}</small>
              </a>
            ))}
          </nav>
          <ThemeSwitch />
        </header>
        <main key={view}>{content}</main>
        <footer>
          <p>
            Run {report.runId} · {report.startedAt.slice(0, 16).replace('T', ' ')} UTC · {report.tool} ·{' '}
            {report.grading?.decision ?? report.verdict}
          </p>
          <div role="status">{message && <p class="toast">{message.text}</p>}</div>
        </footer>
      </SayContext.Provider>
    </ReportContext.Provider>
  );
}
