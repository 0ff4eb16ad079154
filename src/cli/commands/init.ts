import { relative } from 'node:path';
import type { Command } from 'commander';
import type { InitOptions } from '../../workflows/init.js';
import { examples } from '../help.js';
import { print, printJson } from '../output.js';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('write a commented config and, on request, a skill for coding agents and a CI job')
    .option('--skill [dir]', 'also write SKILL.md into this folder (default: .claude/skills/uxray)')
    .option('--ci <host>', 'also write a CI job for github or gitlab')
    .option('--force', 'replace files that exist')
    .option('--json', 'print one JSON document')
    .addHelpText('after', examples('uxray init', 'uxray init --skill --ci github'))
    .action(async ({ json, ...options }: InitOptions & { json?: boolean }) => {
      const { init } = await import('../../workflows/init.js');
      const result = await init(options);
      if (json) return printJson(result);
      const files = result.files.map(({ action, path }) => `${action.padEnd(10)}${relative('.', path)}`);
      print([...files, '', 'Next:', ...result.next.map((step) => `  ${step}`)].join('\n'));
    });
}
