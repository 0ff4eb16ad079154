import type { ComponentChildren } from 'preact';
import { headlineOf } from '../verdicts.js';
import { useReport } from './context.js';
import { Icon } from './parts.js';
import type { Report } from './report.js';
import { counted } from './words.js';

function describeRun({ screens, findings, films, changesOnly, baseline }: Report): string {
  const pages = new Set(screens.flatMap(({ url, tiles }) => (tiles.length > 0 ? url : []))).size;
  const journeys = new Set(films.map(({ journey }) => journey)).size;
  const scope = `${counted(pages, 'page')}${journeys > 0 ? ` and ${counted(journeys, 'journey')}` : ''}`;
  const found = `${counted(findings.length, changesOnly ? 'change' : 'finding')} on ${scope}`;
  if (!baseline || changesOnly) return found;
  return `${found}: ${baseline.counts.new} new, ${baseline.counts.known} known, ${baseline.counts.fixed} fixed`;
}

/** The verdict. `children` stand beside it. */
export function Hero({ children }: { children?: ComponentChildren }) {
  const report = useReport();
  const { text, tone } = headlineOf(report);
  const blocked = report.screens.filter(({ blocker }) => blocker).length;
  return (
    <div class="hero">
      <div class="verdict">
        <span class={`seal ${tone}`}>
          <Icon name={tone} />
        </span>
        <div>
          <h1 tabIndex={-1}>{text}</h1>
          <p>
            <b>{report.subject}</b> · {describeRun(report)}
            {blocked > 0 && ' · '}
            {blocked > 0 && <a href="#not-seen">{counted(blocked, 'screen')} could not be audited</a>}
          </p>
        </div>
      </div>
      {children}
    </div>
  );
}
