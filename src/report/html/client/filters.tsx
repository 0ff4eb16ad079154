import { useMemo, useState } from 'preact/hooks';
import { SEVERITIES } from '../../../core/severity.js';
import { truncate } from '../../../core/text.js';
import type { ShownFinding } from '../data.js';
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

interface Facet {
  label: string;
  all: string;
  valuesOf(finding: ShownFinding, report: Report): string[];
  nameOf?(value: string): string;
}

const screensOf = ({ sightings }: ShownFinding, report: Report) => sightings.map(report.screenOf);

const FACETS = {
  severity: {
    label: 'Severity',
    all: 'All severities',
    valuesOf: ({ severity }) => [severity],
    nameOf: capitalised,
  },
  category: {
    label: 'Category',
    all: 'All categories',
    valuesOf: ({ category }) => [category],
    nameOf: capitalised,
  },
  rule: { label: 'Rule', all: 'All rules', valuesOf: ({ checkId }) => [checkId] },
  page: { label: 'Page', all: 'All pages', valuesOf: (...of) => screensOf(...of).map(({ page }) => page) },
  viewport: {
    label: 'Viewport',
    all: 'All viewports',
    valuesOf: (...of) => screensOf(...of).map(({ viewport }) => viewport),
    nameOf: sizeName,
  },
  source: {
    label: 'Source',
    all: 'All sources',
    valuesOf: ({ source }) => [source],
    nameOf: (source) => SOURCE_NAMES[source] ?? source,
  },
  status: {
    label: 'New or known',
    all: 'New and known',
    valuesOf: ({ status }) => (status ? [status] : []),
    nameOf: capitalised,
  },
} satisfies Record<string, Facet>;

const { compare } = new Intl.Collator('en', { numeric: true });

function choiceOf(name: keyof typeof FACETS, findings: readonly ShownFinding[], report: Report) {
  const { label, all, valuesOf, nameOf = String }: Facet = FACETS[name];
  const values = [...new Set(findings.flatMap((finding) => valuesOf(finding, report)))].filter(Boolean);
  const inOrder =
    name === 'severity' ? SEVERITIES.filter((one) => values.includes(one)) : values.sort(compare);
  const options = inOrder.map((value) => (
    <option key={value} value={value}>
      {truncate(nameOf(value), MAX_OPTION_LENGTH)}
    </option>
  ));
  return { name, label, all, options };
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

interface FiltersProps extends FilterProps {
  findings: readonly ShownFinding[];
  facets: readonly (keyof typeof FACETS)[];
}

export function Filters({ params, refine, findings, facets }: FiltersProps) {
  const report = useReport();
  const [isOpen, setOpen] = useState(false);
  const offered = useMemo(
    () => facets.map((name) => choiceOf(name, findings, report)),
    [facets, findings, report],
  );
  // A choice of one is no choice.
  const choices = offered.filter(({ name, options }) => options.length > 1 || params[name]);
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
        {choices.map(({ name, label, all, options }) => (
          <select
            key={name}
            aria-label={label}
            class={params[name] ? 'used' : undefined}
            value={params[name] ?? ''}
            onChange={(event) => refine({ [name]: event.currentTarget.value, show: undefined })}
          >
            <option value="">{all}</option>
            {options}
          </select>
        ))}
      </div>
    </search>
  );
}
