import type { Command } from 'commander';
import { examples } from '../help.js';
import { addSettingFlags, settingsFrom } from '../options.js';
import { print, printJson } from '../output.js';

export function addRulesCommand(program: Command): void {
  const command = program
    .command('rules')
    .description('list the checks, or explain one')
    .argument('[id]', 'the check to explain')
    .option('--all', "list each of axe's rules too")
    .option('--json', 'print one JSON document, with every rule')
    .addHelpText('after', examples('uxray rules', 'uxray rules axe-color-contrast'));
  addSettingFlags(command, ['preset']);

  command.action(async (id: string | undefined, flags: { all?: boolean; json?: boolean }) => {
    const { explainRule, rules } = await import('../../workflows/rules.js');
    const { renderRule, renderRules } = await import('../../report/rules.js');
    const { terminalOf } = await import('../../report/terminal.js');
    const terminal = terminalOf(process.stdout);
    if (id === undefined) {
      const list = await rules(settingsFrom(flags));
      return flags.json ? printJson({ rules: list }) : print(renderRules(list, terminal, { all: flags.all }));
    }
    const rule = await explainRule(id, settingsFrom(flags));
    return flags.json ? printJson(rule) : print(renderRule(rule, terminal));
  });
}
