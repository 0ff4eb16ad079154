// What every tool shares: settings, progress, cancellation, paging and errors.
import type { CallToolResult, McpServer, ServerContext } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { messageOf, UserError } from '../core/errors.js';
import type { Progress } from '../core/evaluation.js';
import { plain } from '../report/plain.js';
import type { SettingsOptions } from '../workflows/basics.js';
import type { BrowserKeeper, WarmBrowsers } from '../workflows/warm.js';
import { DEFAULT_TOKENS, type Pager, type Reply } from './reply.js';

/** What lasts as long as the server. */
export interface Session {
  /** From the command line. A tool's arguments come before them, and the config file after. */
  options: SettingsOptions & { cwd: string };
  warm: WarmBrowsers;
  pager: Pager;
}

type Lent = Session['options'] & {
  browsers: BrowserKeeper;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
};

export interface Call {
  cwd: string;
  /** Runs a workflow with the warm browser. The config is read anew each time. */
  withBrowser<T>(work: (options: Lent) => Promise<T>): Promise<T>;
}

interface Spec<Shape extends z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  input: Shape;
  /** `reads` only reads runs. `looks` opens pages and stores a run. `acts` may also click and submit. */
  effect: 'reads' | 'stores' | 'looks' | 'acts';
  run(args: z.infer<z.ZodObject<Shape>>, call: Call): Promise<Reply | { cursor: string }>;
}

export type Tool = (server: McpServer, session: Session) => void;

/** Many clients give up on a call that has been silent for a minute. */
const HEARTBEAT_MS = 10_000;

const maxTokensSchema = z
  .int()
  .min(300)
  .max(20_000)
  .optional()
  .describe(`Reply size. Default ${DEFAULT_TOKENS}`);

/** The protocol wants a number that always grows, so news within a step moves it part of the way. */
function startProgress({ mcpReq }: ServerContext): { report(progress: Progress): void; stop(): void } {
  const progressToken = mcpReq._meta?.progressToken;
  let [done, ticks, message] = [0, 0, 'Working'];
  let total: number | undefined;
  const send = () => {
    if (progressToken === undefined || mcpReq.signal.aborted) return;
    const progress = done + ticks / (ticks + 10);
    const params = { progressToken, progress, message, ...(total && progress <= total && { total }) };
    ticks++;
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
  const timer = setInterval(send, HEARTBEAT_MS);
  return {
    report(progress) {
      if (progress.kind === 'status') message = plain(progress.text);
      else {
        // A diff counts each of its sides from 1.
        [done, ticks] = [done + 1, 0];
        total = done + progress.total - progress.done;
        message = plain(`${progress.url} at ${progress.viewport}${progress.blocked ? ': blocked' : ''}`);
      }
      send();
    },
    stop: () => clearInterval(timer),
  };
}

/** An error may quote the page, so all of it but its code is data. */
function errorReply(error: unknown): Reply {
  const { code, message, reason, next } =
    error instanceof UserError
      ? error
      : {
          code: 'unexpected',
          message: messageOf(error),
          reason: undefined,
          next: 'Report this as a bug in uxray.',
        };
  const text = [message, reason, `Next: ${next}`].filter(Boolean).join('\n');
  return { heading: `Error: ${code}`, entries: [{ text }], isError: true };
}

export function defineTool<Shape extends z.ZodRawShape>({
  name,
  input,
  effect,
  run,
  ...about
}: Spec<Shape>): Tool {
  // Strict, so that a misspelt argument is told and not passed over.
  const inputSchema: z.ZodType<Record<string, unknown>> = z.strictObject({
    ...input,
    max_tokens: maxTokensSchema,
  });
  const annotations = {
    readOnlyHint: effect === 'reads',
    destructiveHint: effect === 'acts',
    openWorldHint: effect === 'looks' || effect === 'acts',
  };
  return (server, { options, warm, pager }) => {
    server.registerTool(
      name,
      { ...about, inputSchema, annotations },
      async (given, context): Promise<CallToolResult> => {
        const { max_tokens, ...args } = given;
        const maxTokens = max_tokens as number | undefined;
        const { signal } = context.mcpReq;
        const progress = startProgress(context);
        const call: Call = {
          cwd: options.cwd,
          withBrowser: (work) =>
            warm.lend(options, (browsers) =>
              work({ ...options, browsers, signal, onProgress: progress.report }),
            ),
        };
        try {
          const reply = await run(args as z.infer<z.ZodObject<Shape>>, call);
          return await ('cursor' in reply
            ? pager.next(reply.cursor, maxTokens)
            : pager.first(reply, maxTokens));
        } catch (error) {
          if (!(error instanceof UserError || signal.aborted)) console.error(error);
          return await pager.first(errorReply(error), maxTokens);
        } finally {
          progress.stop();
        }
      },
    );
  };
}

/** An argument that was left out must not undo a setting from the command line. */
export const onlyGiven = <T extends object>(values: T): T =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T;
