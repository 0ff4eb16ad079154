// The files that `uxray init` writes.

/** Prose has two hashes. Taking "# " from the start of any other line switches an example on. */
export const configText = (schema: string): string => `# yaml-language-server: $schema=${schema}
## Settings for uxray. All are optional, and a flag or a UXRAY_* variable comes first.
## To use an example, remove the "# " from the start of its lines.
version: 1

## Window sizes.
viewports: [1280x800, 375x667]

## Exit with status 2 on a finding this bad or worse: critical, high, medium or low.
# failOn: high

## Start the app for the audit. Targets such as /cart are then paths on it.
# webServer:
#   command: npm run preview
#   url: http://localhost:4173

## Click these first, wait until those show, and paint over the last in screenshots.
# dismiss: ["#accept-cookies"]
# waitFor: [main]
# mask: [.avatar]

## Start signed in, from what "uxray login" saved.
# storageState: .uxray/auth/state.json

## Sent to the audited origin only. \${NAME} reads the environment.
# headers:
#   Authorization: Bearer \${PREVIEW_TOKEN}

## Answers in place of the server's.
# mocks:
#   - url: /api/clock
#     json: { now: "2030-01-01T12:00:00Z" }

## Compare with what "uxray baseline accept" kept, and fail on new findings only.
# baseline: main
# newOnly: true

## Also look at every width from 320 to 1400, and with labels as long as a translation makes them.
# sweep: true
# stress: text

## Switch a check off, or rate it differently. "uxray rules" lists them.
# checks:
#   axe-region: off
#   upscaled-image: low

## Leave findings out, with a reason and, if you like, a last day.
# ignore:
#   - check: axe-color-contrast
#     selector: .partner-logo
#     reason: The partner's brand colours
#     expires: 2030-06-30
`;

// Without --no-install, npx would fetch whatever package has this name when the project lacks ours.
const UXRAY = 'npx --no-install uxray';

/** `folder` is the project's, from the repository's root. */
export const githubText = (
  folder: string,
): string => `# Audits the built site. uxray must be among the project's devDependencies.
name: uxray

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest${folder && `\n    defaults:\n      run:\n        working-directory: ${JSON.stringify(folder)}`}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: npm ci
      - run: npm run build --if-present
      # In place of "dist", name your pages: folders, addresses, or paths on the config's webServer.
      - name: Audit
        id: audit
        run: ${UXRAY} audit dist --fail-on high --out "$RUNNER_TEMP/uxray"
      - name: Write the job summary
        if: \${{ !cancelled() && steps.audit.outcome != 'skipped' }}
        run: ${UXRAY} report "$RUNNER_TEMP/uxray" --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Upload the report
        if: \${{ !cancelled() && steps.audit.outcome != 'skipped' }}
        uses: actions/upload-artifact@v7
        with:
          name: uxray
          path: \${{ runner.temp }}/uxray
`;

const shellWord = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

export const gitlabText = (
  folder: string,
): string => `# Audits the built site. uxray must be among the project's devDependencies.
uxray:
  image: node:22-bookworm
  before_script:
    - apt-get update && apt-get install -y --no-install-recommends chromium fonts-liberation${folder && `\n    - ${JSON.stringify(`cd ${shellWord(`./${folder}`)}`)}`}
    - npm ci
    - npm run build --if-present
  script:
    # In place of "dist", name your pages: folders, addresses, or paths on the config's webServer.
    - status=0
    - ${UXRAY} audit dist --fail-on high --out "$CI_PROJECT_DIR/uxray-run" || status=$?
    - ${UXRAY} report "$CI_PROJECT_DIR/uxray-run" --format gitlab --out "$CI_PROJECT_DIR/uxray-quality.json"
    - ${UXRAY} report "$CI_PROJECT_DIR/uxray-run" --format junit --out "$CI_PROJECT_DIR/uxray-junit.xml"
    - exit "$status"
  artifacts:
    when: always
    paths: [uxray-run]
    reports:
      codequality: uxray-quality.json
      junit: uxray-junit.xml
`;
