// The library: a function for each command, the types that they take and return, and the words of a custom check.
export {
  type CheckInput,
  type CheckResult,
  type CustomCheck,
  defineCheck,
  type FailureDetails,
  fail,
  undecided,
} from './checks/custom.js';
export type { SettingsInput, SettingsOptions } from './config/input.js';
export type { Acceptance, BaselineSummary, Comparison, GoneFinding, Pruning } from './core/baseline.js';
export type { Cause } from './core/cause.js';
export type { VisualVerdict } from './core/criteria.js';
export { UserError } from './core/errors.js';
export type { AuditResult, Outcome, Progress, RunGap } from './core/evaluation.js';
export type { ConsoleEvent, NetworkEvent } from './core/events.js';
export type { Category, Finding, FindingRecord, Measured, Occurrence } from './core/finding.js';
export type { Box, Size } from './core/geometry.js';
export type { Candidate, PullCommentResult, SyncItem, SyncResult } from './core/issue-sync.js';
export type { NoiseFloor } from './core/noise.js';
export type { Blocker, Run, Step } from './core/run.js';
export type { ScoreSummary } from './core/scores.js';
export type { IgnoreRule, Settings } from './core/settings.js';
export type { Severity, SeverityCounts, Verdict } from './core/severity.js';
export type { Promotion, ReflectResult, Signal, SignalReport } from './core/signals.js';
export type { Style } from './core/styles.js';
export { matchAll } from './facts/match.js';
export { nameOf, textOf } from './facts/names.js';
export type { Page, PageNode } from './facts/page.js';
export { roleOf } from './facts/roles.js';
export { isVisible } from './facts/visibility.js';
export { type AuditOptions, audit } from './workflows/audit.js';
export { acceptBaseline, type BaselineOptions, listBaselines, pruneBaseline } from './workflows/baseline.js';
export { type CaptureOptions, type CaptureSummary, capture } from './workflows/capture.js';
export { type DemoOptions, demo } from './workflows/demo.js';
export { type DiffOptions, type DiffResult, diff } from './workflows/diff.js';
export { type DoctorReport, doctor } from './workflows/doctor.js';
export {
  type EvaluateOptions,
  type EvaluateResult,
  evaluate,
  type RubricEvaluation,
} from './workflows/evaluate.js';
export { type InitOptions, type InitResult, init } from './workflows/init.js';
export {
  type CommentOnPullOptions,
  commentOnPull,
  type SyncIssuesOptions,
  syncIssues,
} from './workflows/issues.js';
export {
  type ApplyOptions,
  type ApplyResult,
  applyAnswers,
  listQuestions,
  type QuestionList,
} from './workflows/judge.js';
export { type LoginOptions, type LoginResult, login } from './workflows/login.js';
export { type MergeOptions, merge } from './workflows/merge.js';
export { type Rechecked, type RecheckOptions, type RecheckResult, recheck } from './workflows/recheck.js';
export type { TraceChoice } from './workflows/reflect/find-trace.js';
export { promoteTrace } from './workflows/reflect/promote.js';
export { type ReflectOptions, reflect } from './workflows/reflect.js';
export { type Report, type ReportFormat, type ReportOptions, report } from './workflows/report.js';
export { type ConfiguredRule, explainRule, rules } from './workflows/rules.js';
export { type ScoreOptions, score } from './workflows/score.js';
export { type ShownFinding, type ShowOptions, showFinding } from './workflows/show-finding.js';
export { type VerifyOptions, type VerifyResult, verify } from './workflows/verify.js';
