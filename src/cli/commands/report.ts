import type { Command } from 'commander';
import type { ReportOptions } from '../../workflows/report.js';
import { examples } from '../help.js';
import { print, printJson, tell } from '../output.js';

export function addReportCommand(program: Command): void {
  program
    .command('report')
    .description('write a run as HTML, Markdown, SARIF, JUnit or a GitLab code quality report')
    .argument('[run]', 'a run folder or id (default: the newest run)')
    .option(
      '--format <format>',
      'html, markdown, sarif, junit or gitlab (default: by the ending of --out, or html)',
    )
    .option('--out <file>', "the file to write (default: the run's report.html; stdout for other formats)")
    .option('--images <place>', 'for html: inline, or beside the file for a large run')
    .option('--category <name>', 'for sarif: keeps apart the uploads of several audits (default: uxray)')
    .option('--json', 'print one JSON document')
    .addHelpText(
      'after',
      examples(
        'uxray report --out review/report.html --images beside',
        'uxray report --format markdown >> "$GITHUB_STEP_SUMMARY"',
        'uxray report results/run --format sarif --out uxray.sarif',
      ),
    )
    .action(async (run: string | undefined, { json, ...options }: ReportOptions & { json?: boolean }) => {
      const { report } = await import('../../workflows/report.js');
      const { format, runId, runDir, path, text } = await report(run, options);
      if (run === undefined) tell(`Using the newest run, ${runId}.`);
      if (!json) return print(path ?? text ?? '');
      printJson({ format, run_id: runId, run_dir: runDir, path: path ?? null, text: path ? null : text });
    });
}
