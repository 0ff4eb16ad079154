// A step's `page_summary`: `Title: Shop | 2 buttons (Pay, Back) | 1 inputs | 0 modals | 0 panels`.
import { collapseSpace, truncate } from '../../core/text.js';

export interface PageSummary {
  title: string;
  buttonCount: number;
  /** Runners name only the first few. */
  buttons: string[];
  inputs: number;
  modals: number;
  panels: number;
}

const MAX_BUTTONS_NAMED = 10;
const MAX_NAME_LENGTH = 40;
/** Longer than any real summary. It bounds the pattern's backtracking. */
const MAX_SUMMARY_LENGTH = 4000;
const SUMMARY =
  /^Title: ?(.*?) ?\| (\d+) buttons?(?: \((.*)\))? \| (\d+) inputs? \| (\d+) modals? \| (\d+) panels?$/;

/** Nothing for `Unable to get page summary` and other free text. */
export function parsePageSummary(text = ''): PageSummary | undefined {
  const match = text.length <= MAX_SUMMARY_LENGTH && SUMMARY.exec(collapseSpace(text));
  if (!match) return undefined;
  const [, title = '', buttonCount, names = '', inputs, modals, panels] = match;
  return {
    title,
    buttonCount: Number(buttonCount),
    buttons: names.split(', ').filter(Boolean),
    inputs: Number(inputs),
    modals: Number(modals),
    panels: Number(panels),
  };
}

export function formatPageSummary({
  title,
  buttonCount,
  buttons,
  inputs,
  modals,
  panels,
}: PageSummary): string {
  const names = buttons
    .slice(0, MAX_BUTTONS_NAMED)
    .map((name) => truncate(collapseSpace(name), MAX_NAME_LENGTH));
  const named = names.length > 0 ? ` (${names.join(', ')})` : '';
  return `Title: ${collapseSpace(title)} | ${buttonCount} buttons${named} | ${inputs} inputs | ${modals} modals | ${panels} panels`;
}
