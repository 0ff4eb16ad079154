import type { AuditResult } from '../../core/evaluation.js';
import type { Settings } from '../../core/settings.js';
import { isAtLeast, type Severity } from '../../core/severity.js';
import { gatedSeverityOf, type Signal } from '../../core/signals.js';

type Gate = AuditResult['gate'];

/** Undefined without `failOn`. */
export const gateOver = (rated: readonly { severity: Severity }[], failOn: Severity | undefined): Gate =>
  failOn && { failOn, tripped: rated.some(({ severity }) => isAtLeast(severity, failOn)) };

export const gateOverSignals = (signals: readonly Signal[], { failOn, failOnModel }: Settings): Gate =>
  gateOver(
    signals.map((signal) => ({ severity: gatedSeverityOf(signal, failOnModel) })),
    failOn,
  );
