import { z } from 'zod';

/** It becomes an argument of Xcode's tools, which would take a leading dash for a flag. */
const nameSchema = z.string().regex(/^[^-]/, 'must be a name that does not start with a dash');
/** A program and its arguments. No shell reads it. */
const commandSchema = z.array(z.string().min(1)).min(1);

export const iosSettingsSchema = z.strictObject({
  /** A simulator's name or UDID. */
  device: nameSchema.default('iPhone 17 Pro'),
  /** An `.xcodeproj` or an `.xcworkspace`. It, `scheme` and `bundleId` are asked for once a simulator opens. */
  project: z.string().min(1).optional(),
  scheme: nameSchema.optional(),
  bundleId: nameSchema.optional(),
  /** With none, they are read from the tab bar. */
  tabs: z.array(z.string().min(1)).default([]),
  /** Starts mobile-mcp. */
  mcpCommand: commandSchema.default(['mcp-server-mobile']),
  /** Prints `{"clean": …, "dirty_reasons": […]}`. */
  healthCheck: commandSchema.optional(),
  /** Seconds. */
  buildTimeout: z.number().positive().max(3600).default(900),
  /** Seconds for a tab to render. */
  tabTimeout: z.number().positive().max(3600).default(5),
});
export type IosSettings = z.infer<typeof iosSettingsSchema>;
