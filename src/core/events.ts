// What a page said and fetched during one step.
import { z } from 'zod';

export const consoleEventSchema = z.object({
  /** Epoch milliseconds. */
  ts: z.number(),
  /** The console method: `error`, `warning`, `log` and so on. */
  type: z.string(),
  text: z.string(),
  /** Lines and columns count from 0. */
  location: z.object({
    url: z.string().optional(),
    lineNumber: z.number().optional(),
    columnNumber: z.number().optional(),
  }),
  /** An exception or rejection that the page did not catch. */
  uncaught: z.boolean().optional(),
});
export type ConsoleEvent = z.infer<typeof consoleEventSchema>;

export const networkEventSchema = z.object({
  ts: z.number(),
  url: z.string(),
  method: z.string(),
  /** `document`, `image`, `font`, `fetch` and so on. */
  type: z.string(),
  /** `open` had not ended at capture. `withheld` was stopped by uxray, so it says nothing about the page. */
  outcome: z.enum(['done', 'failed', 'open', 'withheld']),
  status: z.int().optional(),
  /** The browser's name for a failure, such as `net::ERR_CONNECTION_REFUSED`. */
  error: z.string().optional(),
  /** In a journey: it ended before this step began, and is kept for what it says of the page's files. */
  earlier: z.boolean().optional(),
  durationMs: z.number().optional(),
});
export type NetworkEvent = z.infer<typeof networkEventSchema>;
