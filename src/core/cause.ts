import { z } from 'zod';

/** The CSS that explains a finding. */
export const causeSchema = z.object({
  declaration: z.string(),
  selector: z.string().optional(),
  file: z.string().optional(),
  /** Counts from 1. */
  line: z.int().optional(),
});
export type Cause = z.infer<typeof causeSchema>;

export interface CauseExchanges {
  /** The authored declaration in force for the first of these properties that has one. */
  declaration: { params: { node: number; properties: string[] }; answer: Cause };
}
