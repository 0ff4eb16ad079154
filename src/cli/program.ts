// Commands import their workflow when they run, so that `--help` loads next to nothing.
import { Command } from 'commander';
import { packageVersion } from '../workflows/basics.js';
import { addAuditCommand } from './commands/audit.js';
import { addBaselineCommand } from './commands/baseline.js';
import { addCaptureCommand } from './commands/capture.js';
import { addDemoCommand } from './commands/demo.js';
import { addDiffCommand } from './commands/diff.js';
import { addDoctorCommand } from './commands/doctor.js';
import { addEvaluateCommand } from './commands/evaluate.js';
import { addInitCommand } from './commands/init.js';
import { addIssuesCommand } from './commands/issues.js';
import { addJudgeCommand } from './commands/judge.js';
import { addLoginCommand } from './commands/login.js';
import { addMcpCommand } from './commands/mcp.js';
import { addMergeCommand } from './commands/merge.js';
import { addRecheckCommand } from './commands/recheck.js';
import { addReflectCommand } from './commands/reflect.js';
import { addReportCommand } from './commands/report.js';
import { addRulesCommand } from './commands/rules.js';
import { addScoreCommand } from './commands/score.js';
import { addVerifyCommand } from './commands/verify.js';
import { usageError } from './failure.js';
import { examples } from './help.js';

const COMMANDS = [
  addAuditCommand,
  addDemoCommand,
  addEvaluateCommand,
  addRecheckCommand,
  addReportCommand,
  addMergeCommand,
  addDiffCommand,
  addBaselineCommand,
  addReflectCommand,
  addScoreCommand,
  addVerifyCommand,
  addCaptureCommand,
  addJudgeCommand,
  addIssuesCommand,
  addMcpCommand,
  addInitCommand,
  addRulesCommand,
  addLoginCommand,
  addDoctorCommand,
];

const STATUS_HELP = `
Exit status:
  0  the job was done, whatever it found
  1  it could not be done, or not for every page
  2  the --fail-on gate tripped`;

export function createProgram(): Command {
  const program = new Command('uxray')
    .description('Looks at a user interface and says what is wrong with it, with proof.')
    .version(packageVersion())
    .addHelpText('after', examples('uxray demo', 'uxray audit http://localhost:3000', 'uxray audit --help'))
    .addHelpText('after', STATUS_HELP);
  for (const addCommand of COMMANDS) addCommand(program);
  throwInPlaceOfExiting(program, 'uxray');
  return program;
}

/** Commander's own error output has no next step and no JSON form. */
function throwInPlaceOfExiting(command: Command, words: string): void {
  command.configureOutput({ outputError() {} }).exitOverride((error) => {
    const isAnswered = /^commander\.(help|version)/.test(error.code);
    throw isAnswered ? error : usageError(error, `${words} --help`);
  });
  for (const child of command.commands) throwInPlaceOfExiting(child, `${words} ${child.name()}`);
}
