// The report's page. It runs in the head, so that the summary for viewers without scripts never flashes.
import { render } from 'preact';
import { App } from './app.js';
import { loadReport } from './report.js';

const { classList } = document.documentElement;
classList.add('loading');

addEventListener('DOMContentLoaded', async () => {
  try {
    const root = document.createElement('div');
    const report = await loadReport();
    document.body.prepend(root);
    render(<App report={report} />, root);
    document.querySelector('.fallback')?.remove();
  } finally {
    // In a browser that is too old, or a file that was cut short, the summary stands.
    classList.remove('loading');
  }
});
