import type { Command } from 'commander';
import { examples } from '../help.js';
import { ACCESS_FLAGS, addSettingFlags, settingsFrom } from '../options.js';
import { STATUS } from '../output.js';

export function addMcpCommand(program: Command): void {
  const command = program
    .command('mcp')
    .description('serve the tools for coding agents on stdio, with a warm browser')
    .addHelpText('after', examples('uxray mcp', 'uxray mcp --local-only --config ui/uxray.config.yaml'));
  addSettingFlags(command, ['timeout', 'concurrency', ...ACCESS_FLAGS]);

  command.action(async (flags: object) => {
    const { serveMcp } = await import('../../mcp/server.js');
    await serveMcp(settingsFrom(flags));
    // Nobody is left to read a result. Exiting also stops an app that a call in flight has started.
    process.exit(STATUS.done);
  });
}
