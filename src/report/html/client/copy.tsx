import { useContext } from 'preact/hooks';
import { fixPromptFor } from '../../fix-prompt.js';
import { ignoreRuleFor } from '../../ignore-rule.js';
import type { ShownFinding } from '../data.js';
import { SayContext, useReport } from './context.js';
import { findingHref } from './route.js';

/** A report that is served over plain HTTP has no `navigator.clipboard`. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return isCopied;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

export function CopyButtons({ finding, withLink }: { finding: ShownFinding; withLink?: boolean }) {
  const report = useReport();
  const say = useContext(SayContext);
  const places = () => finding.sightings.map((sighting) => ({ ...report.screenOf(sighting), ...sighting }));
  const button = (label: string, textOf: () => string, done: string) => (
    <button
      type="button"
      class="button"
      onClick={async () => say((await copy(textOf())) ? done : 'The browser did not allow copying.')}
    >
      {label}
    </button>
  );
  return (
    <div class="actions">
      {button(
        'Copy as a fix prompt',
        () => fixPromptFor(finding, places()),
        'Copied. Paste it to your coding agent.',
      )}
      {button(
        'Copy ignore rule',
        () => ignoreRuleFor(finding),
        'Copied. Paste it into uxray.config.yaml, and keep one “ignore:” line.',
      )}
      {withLink &&
        button('Copy link', () => new URL(findingHref(finding), location.href).href, 'Copied the link.')}
    </div>
  );
}
