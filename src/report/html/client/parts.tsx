// Small pieces that several views use.
import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Cause } from '../../../core/cause.js';
import { countBySeverity, SEVERITIES } from '../../../core/severity.js';
import { fileAndLineOf } from '../../finding-words.js';
import type { ShownFinding } from '../data.js';
import { capitalised } from './words.js';

const ICONS = {
  logo: 'M3 9V5a2 2 0 0 1 2-2h4m6 0h4a2 2 0 0 1 2 2v4m0 6v4a2 2 0 0 1-2 2h-4m-6 0H5a2 2 0 0 1-2-2v-4m9-5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5',
  good: 'm5 12.5 4.5 4.5L19 7.5',
  fair: 'M12 6v8m0 4v.01',
  bad: 'm7 7 10 10M17 7 7 17',
  skip: 'M7 12h10',
  search: 'm20 20-4.5-4.5M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13',
  theme: 'M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5',
  back: 'm14 6-6 6 6 6',
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

export function Tags({ finding: { severity, category, status, source } }: { finding: ShownFinding }) {
  return (
    <p class="tags">
      <span class={`tag ${severity}`}>{capitalised(severity)}</span>
      {status && <span class={`tag ${status}`}>{capitalised(status)}</span>}
      <span>{capitalised(category)}</span>
      {source === 'model' && <span>· a model’s opinion</span>}
    </p>
  );
}

export function Tally({ findings }: { findings: readonly ShownFinding[] }) {
  const counts = countBySeverity(findings);
  return (
    <p class="tags">
      {SEVERITIES.filter((severity) => counts[severity] > 0).map((severity) => (
        <span key={severity} class={`tag ${severity}`}>
          {counts[severity]} {severity}
        </span>
      ))}
    </p>
  );
}

const AXE_HELP = / See (https:\/\/dequeuniversity\.com\/rules\/[\w./-]+)$/;

/** Backticks mark code. The one address that becomes a link is axe's own help. */
export function Fix({ finding: { recommendation, source } }: { finding: ShownFinding }) {
  const help = source === 'axe' ? recommendation.match(AXE_HELP) : null;
  const parts = recommendation.slice(0, help?.index).split(/`([^`]+)`/);
  return (
    <p class="fix">
      <b>Fix:</b> {parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}{' '}
      {help && (
        <a href={help[1]} rel="noreferrer">
          About this rule
        </a>
      )}
    </p>
  );
}

export function CauseCode({ cause }: { cause: Cause | undefined }) {
  if (!cause?.declaration) return null;
  const selector = cause.class ? `.${cause.class}` : cause.selector;
  const place = cause.class ? 'utility class' : selector ? fileAndLineOf(cause) : 'inline';
  return (
    <p class="cause">
      <code>
        {selector && `${selector} { `}
        <mark>{cause.declaration}</mark>
        {selector && ' }'}
      </code>{' '}
      {place && <small>{place}</small>}
    </p>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

interface PagedProps<T> {
  items: readonly T[];
  size: number;
  class: string;
  children(item: T, index: number): ComponentChildren;
  /** For a list whose length is kept elsewhere. */
  count?: number;
  onMore?(count: number): void;
}

/** A list that grows on request, so that thousands of items cost no more than the first few. */
export function Paged<T>({ items, size, children, count = 0, onMore, class: style }: PagedProps<T>) {
  const [ownCount, setOwnCount] = useState(size);
  const list = useRef<HTMLUListElement>(null);
  const shown = Math.max(ownCount, count);
  const more = () => {
    (onMore ?? setOwnCount)(shown + size);
    // The keyboard goes on at the first new item, not below the last.
    requestAnimationFrame(() =>
      list.current?.children[shown]?.querySelector('a')?.focus({ preventScroll: true }),
    );
  };
  return (
    <>
      <ul class={style} ref={list}>
        {items.slice(0, shown).map(children)}
      </ul>
      {items.length > shown && (
        <button type="button" class="button more" onClick={more}>
          Show more ({(items.length - shown).toLocaleString('en')} left)
        </button>
      )}
    </>
  );
}
