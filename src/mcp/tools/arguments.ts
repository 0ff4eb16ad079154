// Arguments that several tools take. Their values are judged where all settings are.
import { z } from 'zod';
import { onlyGiven } from '../tool.js';

export const text = (description: string) => z.string().min(1).optional().describe(description);
export const list = (description: string) =>
  z.array(z.string().min(1)).min(1).optional().describe(description);

export const RUN = text('A run id or folder. Default: the newest');
export const VIEWPORTS = list('Such as ["375x667"]');
export const BASE_URL = text('The address or folder that /paths start from');
export const STORAGE_STATE = text('A sign-in file from "uxray login"');
export const JUDGE = z
  .enum(['agent', 'off'])
  .optional()
  .describe('"agent": leave you questions on what cannot be measured');

export const PAGE = {
  color_scheme: z.enum(['light', 'dark']).optional(),
  wait_for: list('Selectors to wait for'),
  dismiss: list('Selectors to click first, such as a cookie banner'),
  storage_state: STORAGE_STATE,
};

type Shared = z.infer<
  z.ZodObject<typeof PAGE & { viewports: typeof VIEWPORTS; base_url: typeof BASE_URL; judge: typeof JUDGE }>
>;

export const settingsOf = (args: Shared) =>
  onlyGiven({
    colorScheme: args.color_scheme,
    waitFor: args.wait_for,
    dismiss: args.dismiss,
    storageState: args.storage_state,
    viewports: args.viewports,
    baseUrl: args.base_url,
    judge: args.judge === 'off' ? (false as const) : args.judge,
  });
