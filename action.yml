name: uxray
description: Audits a user interface, writes the job summary, uploads the report, and fails on what you choose.
branding:
  icon: eye
  color: purple

inputs:
  targets:
    description: Addresses, HTML files or folders, one on each line.
  journeys:
    description: Journey files or folders, one on each line.
  base-url:
    description: Where journeys and /path targets start; an address or a folder.
  baseline:
    description: An accepted baseline's name or folder, or a run's folder.
  fail-on:
    description: Fail on a finding this bad or worse (critical, high, medium or low). The default is the config's.
  new-only:
    description: With true, only findings that the baseline does not know fail the job.
    default: 'false'
  config:
    description: The config file. The default is uxray.config.yaml, .yml or .json.
  args:
    description: More flags for "uxray audit", one on each line with its value, without quotes.
  working-directory:
    description: Where paths start.
    default: .
  artifact-name:
    description: The name of the uploaded run, and the category of its SARIF. Give each audit of a workflow its own.
    default: uxray
  upload:
    description: With false, nothing is uploaded.
    default: 'true'
  comment:
    description: With true, keeps one comment on the pull request up to date. Needs pull-requests write permission.
    default: 'false'
  github-token:
    description: The token for the comment.
    default: ${{ github.token }}

outputs:
  status:
    description: The audit's exit status. 0 is done, 1 is not every page, and 2 is the gate tripped.
    value: ${{ steps.audit.outputs.status }}
  verdict:
    description: PROCEED, PROCEED_WITH_FOLLOWUPS, FIX_REQUIRED or BLOCKED.
    value: ${{ steps.audit.outputs.verdict }}
  findings:
    description: The number of findings. Empty when there is no run.
    value: ${{ steps.audit.outputs.findings }}
  run-dir:
    description: The run's folder. Empty when there is no run.
    value: ${{ steps.audit.outputs.run-dir }}
  sarif-file:
    description: The run as SARIF. Empty when there is no run.
    value: ${{ steps.audit.outputs.sarif-file }}
  report-url:
    description: Where to download the run, with its report.html.
    value: ${{ steps.upload.outputs.artifact-url }}

# Inputs travel in variables to a script that starts no shell. No "run" may hold an expression.
runs:
  using: composite
  steps:
    - name: Install uxray
      id: install
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -d node_modules ]; then npm ci --ignore-scripts --include=dev --no-audit --no-fund; fi
        node scripts/build.mjs
        node scripts/install-browser.mjs
        mkdir -p "$RUNNER_TEMP/uxray-bin"
        ln -sf "$PWD/dist/cli/main.js" "$RUNNER_TEMP/uxray-bin/uxray"
        echo "$RUNNER_TEMP/uxray-bin" >> "$GITHUB_PATH"

    - name: Audit
      id: audit
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_TARGETS: ${{ inputs.targets }}
        INPUT_JOURNEYS: ${{ inputs.journeys }}
        INPUT_BASE_URL: ${{ inputs.base-url }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_NEW_ONLY: ${{ inputs.new-only }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_ARTIFACT_NAME: ${{ inputs.artifact-name }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs" audit

    - name: Upload the report
      id: upload
      if: inputs.upload == 'true' && steps.audit.outputs.run-dir != ''
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ steps.audit.outputs.run-dir }}

    - name: Comment on the pull request
      id: comment
      if: inputs.comment == 'true' && steps.audit.outputs.run-dir != '' && github.event.pull_request.number
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITHUB_TOKEN: ${{ inputs.github-token }}
        RUN_DIR: ${{ steps.audit.outputs.run-dir }}
        INPUT_ARTIFACT_NAME: ${{ inputs.artifact-name }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs" comment

    - name: Apply the gate
      id: gate
      shell: bash
      env:
        STATUS: ${{ steps.audit.outputs.status }}
        REPORT_URL: ${{ steps.upload.outputs.artifact-url }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs" gate
