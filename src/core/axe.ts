// The part of axe-core's results that uxray reads. Other fields are kept as they are.
import { z } from 'zod';

/** Where uxray departs from axe's own choice of rules. */
export const AXE_RULE_CHOICES: Readonly<Record<string, boolean>> = {
  'css-orientation-lock': true,
  'label-content-name-mismatch': true,
  'target-size': true,
  // Frames that were left out are listed by the driver, with the reason.
  'frame-tested': false,
};

const axeCheckSchema = z.looseObject({ id: z.string(), message: z.string().nullish(), data: z.unknown() });

const axeNodeSchema = z.looseObject({
  /** A selector per frame; an inner list crosses shadow roots. */
  target: z.array(z.union([z.string(), z.array(z.string())])),
  impact: z.string().nullish(),
  any: z.array(axeCheckSchema),
  all: z.array(axeCheckSchema),
  none: z.array(axeCheckSchema),
  /** Our addition: the element's index in the step's snapshot. */
  node: z.int().optional(),
});
export type AxeNode = z.infer<typeof axeNodeSchema>;

const axeRuleSchema = z.looseObject({
  id: z.string(),
  impact: z.string().nullish(),
  tags: z.array(z.string()),
  description: z.string(),
  help: z.string(),
  helpUrl: z.string(),
  nodes: z.array(axeNodeSchema),
});
export type AxeRule = z.infer<typeof axeRuleSchema>;

export const axeResultsSchema = z.looseObject({
  violations: z.array(axeRuleSchema),
  /** What axe could not decide. */
  incomplete: z.array(axeRuleSchema),
});
export type AxeResults = z.infer<typeof axeResultsSchema>;
