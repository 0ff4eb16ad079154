// What happened between an action and the page coming to rest, which no still picture shows.
// A `waitMs` counts only what the page's own requests and timers took, so a slow machine does not add to it.
import { z } from 'zod';

/** Results that leave no trace in the document. */
export const EFFECTS = [
  'clipboard',
  'download',
  'file-chooser',
  'fullscreen',
  'media',
  'popup',
  'print',
  'scroll',
  'share',
  /** The browser's own bubble on an invalid field. */
  'validation',
] as const;

/** A call to an API that the action began. Polls and analytics are not among them. */
const apiCallSchema = z.object({
  method: z.string(),
  url: z.string(),
  /** `open` had no answer when uxray stopped waiting. `cancelled` was dropped by the page or withheld by uxray. */
  outcome: z.enum(['answered', 'failed', 'cancelled', 'open']),
  status: z.int().optional(),
});
export type ApiCall = z.infer<typeof apiCallSchema>;

export const interactionSchema = z.object({
  /** `document` loaded a page. `route` changed only the address. */
  navigation: z.enum(['document', 'route']).optional(),
  /** The first change that a person could see. A new document has none. */
  response: z.object({ waitMs: z.number() }).optional(),
  /** A spinner, a skeleton or words such as "Saving…" appeared. */
  progress: z
    .object({
      /** How long it had been watched, when it still showed at the end. */
      unendedMs: z.number().optional(),
      /** In the snapshot after the action. */
      node: z.int().optional(),
    })
    .optional(),
  calls: z.array(apiCallSchema),
  /** Short texts that came and went. A `toast` is marked up or placed as a message. */
  glimpses: z.array(z.object({ text: z.string(), isToast: z.boolean() })),
  /** What live regions gave a screen reader to say. */
  announcements: z.array(z.string()),
  /** The messages of `alert`, `confirm` and `prompt`. */
  dialogs: z.array(z.string()),
  effects: z.array(z.enum(EFFECTS)),
  /** What had the focus as the action took effect, in the snapshots before and after. */
  focused: z.object({ before: z.int(), after: z.int().optional() }).optional(),
  /** The element acted on, in the snapshot after the action, if it is still there. */
  target: z.int().optional(),
  /** The element that was pressed moved out from under the pointer, and stayed away. */
  shift: z
    .object({
      distancePx: z.number(),
      waitMs: z.number(),
      /** What lies under the pointer now, in the snapshots after and, if it was there, before. */
      under: z.object({ after: z.int(), before: z.int().optional() }).optional(),
    })
    .optional(),
});
export type Interaction = z.infer<typeof interactionSchema>;
