// What happened between an action and the page coming to rest, which no still picture shows.
import { z } from 'zod';

export const interactionSchema = z.object({ navigated: z.boolean() });
export type Interaction = z.infer<typeof interactionSchema>;
