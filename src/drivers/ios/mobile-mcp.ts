// An MCP session with mobile-mcp.
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import type { Transport } from '@modelcontextprotocol/client';
import { messageOf, UserError } from '../../core/errors.js';
import { packageVersion } from '../../io/package.js';
import { gistOf, type Host, type Running, startProgram, textOf } from './programs.js';
import { UnhealthyError } from './unhealthy.js';

/** The first call also starts an agent on the simulator. */
const CALL_SECONDS = 120;
const EXIT_MS = 1000;
/** Ends the failures that the server does not mark with `isError`. */
const PLEA = /\.? Please fix the issue and try again\.\s*$/;
const INSTALL =
  'Run "npm install --global @mobilenext/mobile-mcp@1", or give ios.mcpCommand as a list of the program and its arguments.';

/** Every tool that is called, with the arguments that it is sent. A server is held to this when it starts. */
const TOOLS = {
  mobile_list_available_devices: [],
  mobile_install_app: ['device', 'path'],
  mobile_launch_app: ['device', 'packageName'],
  mobile_get_screen_size: ['device'],
  mobile_list_elements_on_screen: ['device'],
  mobile_click_on_screen_at_coordinates: ['device', 'x', 'y'],
  mobile_save_screenshot: ['device', 'saveTo'],
} as const;
type ToolName = keyof typeof TOOLS;
type Arguments<T extends ToolName> = Record<(typeof TOOLS)[T][number], string | number>;

interface Offer {
  name: string;
  inputSchema: { properties?: object; required?: string[] };
}

export interface MobileMcp {
  /** The text of the reply. A failure of either form is an `UnhealthyError`. */
  call<T extends ToolName>(tool: T, args: Arguments<T>, seconds?: number): Promise<string>;
  close(): Promise<void>;
}

function mismatchesWith(offers: readonly Offer[]): string[] {
  return Object.entries<readonly string[]>(TOOLS).flatMap(([tool, sent]) => {
    const offer = offers.find(({ name }) => name === tool);
    if (!offer) return `${tool} is missing`;
    const { properties = {}, required = [] } = offer.inputSchema;
    return [
      ...sent.filter((name) => !(name in properties)).map((name) => `${tool} takes no ${name}`),
      ...required.filter((name) => !sent.includes(name)).map((name) => `${tool} needs ${name}`),
    ];
  });
}

/** The SDK's own transport stops only the process that it started, which under npx is not the server. */
async function transportOver({ child, kill }: Running): Promise<Transport> {
  const { ReadBuffer, serializeMessage } = await import('@modelcontextprotocol/client');
  const buffer = new ReadBuffer();
  const transport: Transport = {
    async start() {
      child.stdout.on('data', (chunk: Buffer) => {
        try {
          buffer.append(chunk);
          for (let message = buffer.readMessage(); message; message = buffer.readMessage()) {
            transport.onmessage?.(message);
          }
        } catch {
          // What is not MCP ends the session, and with it any call that waits.
          kill();
        }
      });
      child.once('close', () => transport.onclose?.());
    },
    send: async (message) => void child.stdin.write(serializeMessage(message)),
    close: async () => kill(),
  };
  return transport;
}

async function stop({ child, kill }: Running): Promise<void> {
  const exit = async () => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    await once(child, 'exit', { signal: AbortSignal.timeout(EXIT_MS) }).catch(() => {});
  };
  child.stdin.end();
  await exit();
  kill();
  await exit();
  // A daemon that the server left behind may hold these open, and so keep uxray from ending.
  child.stdout.destroy();
  child.stderr.destroy();
}

export async function openMobileMcp(command: readonly string[], host: Host): Promise<MobileMcp> {
  const { Client } = await import('@modelcontextprotocol/client');
  // The server saves screenshots only under its temporary folder, so that has to be ours.
  const env = { ...host.env, MOBILEMCP_DISABLE_TELEMETRY: '1', TMPDIR: tmpdir() };
  const server = await startProgram({ command, ifMissing: INSTALL }, { ...host, env });
  const log = textOf(server.child.stderr);
  const client = new Client({ name: 'uxray', version: packageVersion() });
  let stopping: Promise<void> | undefined;
  const close = () => {
    stopping ??= stop(server);
    return stopping;
  };

  let offers: Offer[];
  try {
    const options = { timeout: CALL_SECONDS * 1000 };
    await client.connect(await transportOver(server), options);
    offers = (await client.listTools(undefined, options)).tools;
  } catch (error) {
    await close();
    throw new UnhealthyError(`mobile-mcp did not start: ${gistOf(log() || messageOf(error))}`, {
      cause: error,
    });
  }
  const mismatches = mismatchesWith(offers);
  if (mismatches.length > 0) {
    await close();
    throw new UserError('ios-setup', {
      message: 'ios.mcpCommand starts a server without the tools of mobile-mcp that uxray calls.',
      reason: `${mismatches.join('; ')}.`,
      next: INSTALL,
    });
  }

  return {
    close,
    async call(name, args, seconds = CALL_SECONDS) {
      // Newer servers list elements as prose unless asked for JSON. Older ones have no such argument.
      const { properties = {} } = offers.find((offer) => offer.name === name)?.inputSchema ?? {};
      const format = name === 'mobile_list_elements_on_screen' &&
        'format' in properties && { format: 'json' };
      const { content, isError } = await client
        .callTool({ name, arguments: { ...args, ...format } }, { timeout: seconds * 1000 })
        .catch((error: unknown) => {
          const why = /timed out/i.test(messageOf(error))
            ? `no answer within ${seconds} s`
            : messageOf(error);
          throw new UnhealthyError(`${name} failed: ${why}`, { cause: error });
        });
      const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
      if (!isError && !PLEA.test(text)) return text;
      throw new UnhealthyError(`${name} failed: ${gistOf(text.replace(PLEA, '')).replace(/^Error: /, '')}`);
    },
  };
}
