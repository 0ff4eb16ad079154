import type { Command } from 'commander';
import { UserError } from '../../core/errors.js';
import { examples } from '../help.js';
import { addSettingFlags, JUDGE_FLAGS, settingsFrom } from '../options.js';
import { print, printJson, statusOf, tellStatus, warn } from '../output.js';

interface Flags {
  out?: string;
  json?: boolean;
  baseline?: string;
  current?: string;
  updateBaseline?: string | true;
}

const misuse = (message: string, next: string) => new UserError('usage', { message, next });

async function promote(trace: string | undefined, flags: Flags): Promise<void> {
  const conflict = (['baseline', 'current', 'out'] as const).find((name) => flags[name] !== undefined);
  if (conflict) {
    throw misuse(
      `--${conflict} and --update-baseline cannot be used together.`,
      'Compare with --baseline, review the report, then promote with --update-baseline alone.',
    );
  }
  if (trace !== undefined && flags.updateBaseline !== true)
    throw misuse('Two traces were named.', 'Name the one to promote.');
  const { promoteTrace } = await import('../../workflows/reflect/promote.js');
  const { promotionDocument, renderPromotion } = await import('../../report/image-diff.js');
  const { terminalOf } = await import('../../report/terminal.js');
  const promotion = await promoteTrace(flags.updateBaseline === true ? trace : flags.updateBaseline, {
    onProgress: tellStatus,
  });
  warn(promotion.warnings);
  if (flags.json) printJson(promotionDocument(promotion));
  else print(renderPromotion(promotion, terminalOf(process.stdout)));
}

async function compare(trace: string | undefined, current: string, flags: Flags): Promise<void> {
  if (trace !== undefined) throw misuse('Two current traces were named.', 'Keep --current, or the argument.');
  if (flags.baseline === undefined)
    throw misuse('--current needs --baseline.', 'Name the earlier trace with --baseline.');
  const { compareWithBaseline } = await import('../../workflows/reflect/compare.js');
  const { renderTraceDiff, traceDiffDocument } = await import('../../report/image-diff.js');
  const { terminalOf } = await import('../../report/terminal.js');
  const diff = await compareWithBaseline(current, flags.baseline, { ...settingsFrom(flags), out: flags.out });
  warn(diff.warnings);
  if (flags.json || !flags.out) printJson(traceDiffDocument(diff));
  else print(renderTraceDiff(diff, terminalOf(process.stdout)));
  process.exitCode = statusOf({ failed: false, gate: diff.gate });
}

async function report(trace: string | undefined, flags: Flags): Promise<void> {
  const { reflect } = await import('../../workflows/reflect.js');
  const { renderSignals, signalsDocument } = await import('../../report/signals.js');
  const { terminalOf } = await import('../../report/terminal.js');
  const result = await reflect(trace, { ...settingsFrom(flags), out: flags.out, onProgress: tellStatus });
  warn(result.warnings);
  if (flags.json) printJson(signalsDocument(result));
  else print(renderSignals(result, terminalOf(process.stdout)));
  process.exitCode = statusOf({ failed: false, gate: result.gate });
}

export function addReflectCommand(program: Command): void {
  const command = program
    .command('reflect')
    .description('write the signal report of a recorded journey')
    .argument(
      '[trace]',
      'a journey-trace.yaml, its folder, or a run folder or id (default: the newest trace)',
    )
    .option('--out <file>', 'where the report goes (default: signal-report.yaml beside the trace)')
    .option('--baseline <trace>', 'also report what changed since this earlier, promoted trace')
    .option('--current <trace>', 'only compare this trace with --baseline, and print JSON')
    .option('--update-baseline [trace]', "make a trace's screenshots the baseline, and write no report")
    .option('--json', 'print one JSON document')
    .addHelpText(
      'after',
      examples(
        'uxray reflect',
        'uxray reflect .playwright-cli/2026-03-01-checkout --fail-on high',
        'uxray reflect --update-baseline .playwright-cli/2026-03-01-checkout',
        'uxray reflect --baseline .playwright-cli/2026-03-01-checkout',
      ),
    );
  addSettingFlags(command, ['noiseFloor', 'failOn', 'failOnModel', 'preset', ...JUDGE_FLAGS]);

  command.action((trace: string | undefined, flags: Flags) => {
    if (flags.updateBaseline !== undefined) return promote(trace, flags);
    return flags.current === undefined ? report(trace, flags) : compare(trace, flags.current, flags);
  });
}
