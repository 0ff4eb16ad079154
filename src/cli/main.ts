#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { codeOf } from '../core/errors.js';
import { reportFailure } from './failure.js';
import { STATUS } from './output.js';
import { createProgram } from './program.js';

const args = process.argv.slice(2);
// Read here, because a usage error ends the parsing before commander gets to the flag.
const json = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json');

// Playwright makes two errors for each of its calls, in case that they fail. Stacks are shown only on request.
if (!process.env.UXRAY_DEBUG) Error.stackTraceLimit = 0;

// Left alone, V8 lets garbage pile up to three times what is in use, and a long run's memory with it.
setFlagsFromString('--heap-growing-percent=40');

// A file over the process's size limit is then an error like a full disk. A library would make it fatal.
process.on('SIGXFSZ', () => {});

// A reader that has had enough, such as `head`, is no failure: the run is still finished and stored.
process.stderr.on('error', () => {});
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') reportFailure(error, { json: false });
});

// Nothing can be trusted to end by itself after this, so exit once the message is out.
process.once('uncaughtException', (error) => {
  reportFailure(error, { json });
  process.stdout.write('', () => process.exit(STATUS.failed));
});

try {
  await createProgram().parseAsync(args, { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode;
  else reportFailure(error, { json });
}
