import type { Command } from 'commander';
import { examples } from '../help.js';
import { addSettingFlags, settingsFrom } from '../options.js';
import { print, printJson, statusOf } from '../output.js';

export function addDoctorCommand(program: Command): void {
  const command = program
    .command('doctor')
    .description('show what uxray found on this machine, and what it lacks')
    .option('--json', 'print one JSON document')
    .addHelpText('after', examples('uxray doctor', 'uxray doctor --browser /opt/chrome/chrome'));
  addSettingFlags(command, ['browser']);

  command.action(async (flags: { json?: boolean }) => {
    const { doctor } = await import('../../workflows/doctor.js');
    const { renderDoctor } = await import('../../report/doctor.js');
    const { terminalOf } = await import('../../report/terminal.js');
    const report = await doctor(settingsFrom(flags));
    if (flags.json) printJson(report);
    else print(renderDoctor(report.items, terminalOf(process.stdout)));
    process.exitCode = statusOf({ failed: !report.ok });
  });
}
