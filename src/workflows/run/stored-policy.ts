import type { ResolvedSettings } from '../../config/resolve.js';
import { type Policy, policyOf } from '../../core/settings.js';

/** A stored run's own `checks`, `ignore` and `preset` apply, unless the present settings give others. */
export const policyOver = (stored: Policy, { settings, given }: ResolvedSettings): Policy =>
  policyOf({
    checks: (given.has('checks') ? settings : stored).checks,
    ignore: (given.has('ignore') ? settings : stored).ignore,
    preset: (given.has('preset') ? settings : stored).preset,
  });
