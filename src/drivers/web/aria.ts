import { learnSecrets } from './snapshot.js';
import type { Tab } from './tab.js';

/** The page's accessibility tree as YAML. Playwright prints the values of password fields, so they go. */
export async function ariaSnapshotOf(tab: Tab, { refs = false }: { refs?: boolean } = {}): Promise<string> {
  const [yaml] = await Promise.all([tab.page.ariaSnapshot(refs ? { mode: 'ai' } : {}), learnSecrets(tab)]);
  // In square brackets at the start of a value, the mark would be read as a YAML list.
  return `${tab.secrets.redactLog(yaml).replaceAll('[redacted]', '(redacted)')}\n`;
}
