import { useMemo, useState } from 'preact/hooks';
import { SEVERITIES } from '../../../core/severity.js';
import { truncate } from '../../../core/text.js';
import { useReport } from './context.js';
import { Icon } from './parts.js';
import type { Report } from './report.js';
import type { Params, Refine } from './route.js';
import { capitalised, SOURCE_NAMES, sizeName } from './words.js';

const MAX_OPTION_LENGTH = 70;

export interface FilterProps {
  params: Params;
  refine: Refine;
}

/** The counts, which are also the severity filter. */
export function Counts({ params, refine }: FilterProps) {
  const { counts } = useReport();
  const chosen = params.severity?.split(',').filter(Boolean) ?? [];
  const toggle = (severity: string) =>
    refine({
      severity: SEVERITIES.filter((one) => chosen.includes(one) !== (one === severity)).join(','),
      show: undefined,
    });
  return (
    <fieldset class="counts" aria-label="Filter by severity">
      {SEVERITIES.map((severity) => (
        <button
          key={severity}
          type="button"
          class={`count ${counts[severity] > 0 ? severity : 'none'}`}
          aria-pressed={chosen.includes(severity)}
          onClick={() => toggle(severity)}
        >
          <b>{counts[severity].toLocaleString('en')}</b> <span>{capitalised(severity)}</span>
        </button>
      ))}
    </fieldset>
  );
}

function choicesOf(report: Report) {
  const { findings } = report;
  const screens = report.screens.filter((_, index) => report.findingsOn(index).length > 0);
  const options = <T extends string>(values: T[], nameOf: (value: T) => string) =>
    [...new Set(values)]
      .map((value) => ({ value, text: truncate(nameOf(value), MAX_OPTION_LENGTH) }))
      .sort((a, b) => a.text.localeCompare(b.text, 'en', { numeric: true }));
  const choice = (name: string, label: string, all: string, list: { value: string; text: string }[]) => ({
    name,
    label,
    all,
    list,
  });
  return [
    choice(
      'category',
      'Category',
      'All categories',
      options(
        findings.map(({ category }) => category),
        capitalised,
      ),
    ),
    choice(
      'rule',
      'Rule',
      'All rules',
      options(
        findings.map(({ checkId }) => checkId),
        String,
      ),
    ),
    choice(
      'page',
      'Page',
      'All pages',
      options(
        screens.map(({ page }) => page),
        String,
      ),
    ),
    choice(
      'viewport',
      'Viewport',
      'All viewports',
      options(
        screens.map(({ viewport }) => viewport),
        sizeName,
      ),
    ),
    choice(
      'source',
      'Source',
      'All sources',
      options(
        findings.map(({ source }) => source),
        (source) => SOURCE_NAMES[source],
      ),
    ),
    choice(
      'status',
      'New or known',
      'New and known',
      options(
        findings.flatMap(({ status }) => status ?? []),
        capitalised,
      ),
    ),
  ];
}

export function Search({ params, refine, label }: FilterProps & { label: string }) {
  return (
    <label class="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        value={params.q ?? ''}
        onInput={(event) => refine({ q: event.currentTarget.value, show: undefined })}
      />
    </label>
  );
}

export function Filters({ params, refine }: FilterProps) {
  const report = useReport();
  const [isOpen, setOpen] = useState(false);
  // A choice of one is no choice.
  const choices = useMemo(() => choicesOf(report), [report]).filter(
    ({ name, list }) => list.length > 1 || params[name],
  );
  const used = choices.filter(({ name }) => params[name]).length;
  return (
    <search class="filters">
      <Search params={params} refine={refine} label="Search findings" />
      {choices.length > 0 && (
        <button type="button" class="button unfold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Filters{used > 0 && ` (${used})`}
        </button>
      )}
      <div class={isOpen ? 'choices open' : 'choices'}>
        {choices.map(({ name, label, all, list }) => (
          <select
            key={name}
            aria-label={label}
            class={params[name] ? 'used' : undefined}
            value={params[name] ?? ''}
            onChange={(event) => refine({ [name]: event.currentTarget.value, show: undefined })}
          >
            <option value="">{all}</option>
            {list.map(({ value, text }) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </select>
        ))}
      </div>
    </search>
  );
}
