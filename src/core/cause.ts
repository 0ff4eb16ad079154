import { z } from 'zod';

/** Where a finding comes from: the CSS that explains it, and the code that rendered its element. */
export const causeSchema = z.object({
  /** As written: `width: 400px`, or `width="400"` for an attribute. */
  declaration: z.string().optional(),
  /** Absent for an inline style or an attribute. */
  selector: z.string().optional(),
  file: z.string().optional(),
  /** Counts from 1. */
  line: z.int().optional(),
  /** A utility class, in place of a line in a generated file. */
  class: z.string().optional(),
  testId: z.string().optional(),
  component: z.string().optional(),
  componentFile: z.string().optional(),
});
export type Cause = z.infer<typeof causeSchema>;

export type Place = Pick<Cause, 'file' | 'line'>;

export interface CauseExchanges {
  /** The authored declaration in force for the first of these properties that has one worth blaming. */
  declaration: {
    params: { node: number; properties: string[] };
    answer: Place & Pick<Cause, 'declaration' | 'selector' | 'class'>;
  };
  /** The app's component that rendered a node, as a development build tells it. */
  component: { params: { node: number }; answer: Pick<Cause, 'component' | 'componentFile'> };
}
