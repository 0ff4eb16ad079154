import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Report } from './report.js';

export const ReportContext = createContext<Report | undefined>(undefined);

export function useReport(): Report {
  const report = useContext(ReportContext);
  if (!report) throw new Error('The report is not loaded.');
  return report;
}

/** Shows a short message, and says it to a screen reader. */
export const SayContext = createContext<(message: string) => void>(() => {});
