# The released surface, for surface.test.ts. Add to it at each release.
commands:
  uxray: [--version]
  uxray audit: [--urls=, --journey=, --persona=, --fault=, --out=, --shard=, --resume, --verbose, --json,
    --crawl, --sitemap?, --storybook?, --include=, --exclude=, --max-pages=, --sample=, --ignore-robots,
    --fail-on=, --baseline=, --new-only, --noise-floor=, --fail-on-model, --judge=, --model=, --max-calls=,
    --max-tokens=, --base-url=, --viewport=, --device-scale=, --sweep, --stress=, --preset=, --color-scheme=,
    --locale=, --wait-for=, --dismiss=, --mask=, --timeout=, --storage-state=, --header=,
    --ignore-https-errors, --local-only, --browser=, --connect=, --concurrency=, --config=]
  uxray demo: [--out=, --verbose, --json, --fail-on=, --viewport=, --device-scale=, --timeout=, --browser=,
    --concurrency=, --judge=, --model=, --max-calls=, --max-tokens=, --config=]
  uxray evaluate: [--rubric=, --verbose, --json, --fail-on=, --baseline=, --new-only, --noise-floor=,
    --fail-on-model, --preset=, --judge=, --model=, --max-calls=, --max-tokens=, --config=]
  uxray recheck: [--run=, --json, --fail-on=, --timeout=, --concurrency=, --storage-state=, --header=,
    --ignore-https-errors, --local-only, --browser=, --connect=, --config=]
  uxray report: [--format=, --out=, --images=, --category=, --json]
  uxray merge: [--out=, --verbose, --json, --fail-on=, --baseline=, --new-only, --noise-floor=,
    --fail-on-model, --config=]
  uxray diff: [--out=, --verbose, --json, --fail-on=, --noise-floor=, --judge=, --model=, --max-calls=,
    --max-tokens=, --fail-on-model, --viewport=, --device-scale=, --color-scheme=, --locale=, --wait-for=,
    --dismiss=, --mask=, --timeout=, --storage-state=, --header=, --ignore-https-errors, --local-only,
    --browser=, --connect=, --config=]
  uxray baseline: []
  uxray baseline accept: [--name=, --page=, --json, --config=]
  uxray baseline list: [--verbose, --json]
  uxray baseline prune: [--name=, --page=, --json, --config=, --dry-run]
  uxray reflect: [--out=, --baseline=, --current=, --update-baseline?, --json, --noise-floor=, --fail-on=,
    --fail-on-model, --preset=, --judge=, --model=, --max-calls=, --max-tokens=, --config=]
  uxray score: [--scenario=, --json, --judge=, --model=, --max-calls=, --max-tokens=, --config=]
  uxray verify: [--criteria=, --epic=, --screenshots=, --ios, --journey=, --changed=, --apply, --tracker=,
    --repo=, --api-url=, --verify-command=, --out=, --fail-on=, --json, --base-url=, --judge=, --model=,
    --max-calls=, --max-tokens=, --viewport=, --device-scale=, --color-scheme=, --locale=, --wait-for=,
    --dismiss=, --mask=, --timeout=, --storage-state=, --header=, --ignore-https-errors, --local-only,
    --browser=, --connect=, --config=]
  uxray capture: [--out=, --task=, --iteration=, --target=, --reference?, --tripwire?, --max-diff-ratio=,
    --login, --viewport=, --width=, --session=, --json, --device-scale=, --color-scheme=, --locale=,
    --wait-for=, --dismiss=, --mask=, --timeout=, --storage-state=, --header=, --ignore-https-errors,
    --local-only, --browser=, --connect=, --config=]
  uxray judge: []
  uxray judge list: [--json]
  uxray judge apply: [--answers=, --json]
  uxray issues: []
  uxray issues sync: [--apply, --min-severity=, --max-new=, --no-screenshots, --verbose, --tracker=, --repo=,
    --api-url=, --report-url=, --site=, --json]
  uxray issues comment: [--pr=, --dry-run, --apply, --tracker=, --repo=, --api-url=, --report-url=, --site=,
    --json]
  uxray mcp: [--timeout=, --concurrency=, --storage-state=, --header=, --ignore-https-errors, --local-only,
    --browser=, --connect=, --config=]
  uxray init: [--skill?, --ci=, --force, --json]
  uxray rules: [--all, --json, --preset=, --config=]
  uxray login: [--out=, --json, --locale=, --timeout=, --header=, --ignore-https-errors, --local-only,
    --browser=, --config=]
  uxray doctor: [--json, --browser=, --config=]
exports:
  uxray: [defineCheck, fail, undecided, UserError, matchAll, nameOf, textOf, roleOf, isVisible, audit,
    acceptBaseline, listBaselines, pruneBaseline, capture, demo, diff, doctor, evaluate, init, commentOnPull,
    syncIssues, applyAnswers, listQuestions, login, merge, recheck, promoteTrace, reflect, report,
    explainRule, rules, score, showFinding, verify]
  uxray/playwright: [auditPage, toPassUxAudit, expect]
types:
  uxray: [CheckInput, CheckResult, CustomCheck, FailureDetails, SettingsInput, SettingsOptions, Acceptance,
    BaselineSummary, Comparison, GoneFinding, Pruning, Cause, VisualVerdict, AuditResult, Outcome, Progress,
    RunGap, ConsoleEvent, NetworkEvent, Category, Finding, FindingRecord, Measured, Occurrence, Box, Size,
    Candidate, PullCommentResult, SyncItem, SyncResult, NoiseFloor, Blocker, Run, Step, ScoreSummary,
    IgnoreRule, Settings, Severity, SeverityCounts, Verdict, Promotion, ReflectResult, Signal, SignalReport,
    Style, Page, PageNode, AuditOptions, BaselineOptions, CaptureOptions, CaptureSummary, DemoOptions,
    DiffOptions, DiffResult, DoctorReport, EvaluateOptions, EvaluateResult, RubricEvaluation, InitOptions,
    InitResult, CommentOnPullOptions, SyncIssuesOptions, ApplyOptions, ApplyResult, QuestionList,
    LoginOptions, LoginResult, MergeOptions, Rechecked, RecheckOptions, RecheckResult, TraceChoice,
    ReflectOptions, Report, ReportFormat, ReportOptions, ConfiguredRule, ScoreOptions, ShownFinding,
    ShowOptions, VerifyOptions, VerifyResult]
  uxray/playwright: [AuditResult, Finding, PageAuditOptions, UxMatcherOptions]
tools:
  audit: [targets, viewports, crawl, sweep, stress, baseline, judge, color_scheme, wait_for, dismiss,
    storage_state, max_tokens]
  recheck: [fingerprints, run, storage_state, max_tokens]
  show_finding: [fingerprint, occurrence, view, run, max_tokens]
  list_findings: [run, severity, category, check, url, viewport, max_tokens]
  next_page: [cursor, max_tokens]
  walk_journey: [steps, name, journeys, base_url, personas, faults, viewports, judge, color_scheme, wait_for,
    dismiss, storage_state, max_tokens]
  capture: [url, viewport, target, reference, task, out, color_scheme, wait_for, dismiss, storage_state,
    max_tokens]
  diff: [before, after, noise_floor, viewports, color_scheme, wait_for, dismiss, storage_state, max_tokens]
  verify: [criteria, base_url, screenshots, journeys, viewports, judge, color_scheme, wait_for, dismiss,
    storage_state, max_tokens]
  get_questions: [run, max_tokens]
  answer_questions: [answers, run, max_tokens]
