// A valid document of each kind, which between them use most of what the readers know.
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

export const CONFIG = `version: 1
viewports: [1440x900, 375x667]
timeout: 45s
locale: de-DE
dismiss: "#accept-cookies"
failOn: high
headers:
  X-Preview: on
webServer:
  command: npm run preview
  url: http://localhost:4173
mocks:
  - url: /api/clock
    json: { now: noon }
checks:
  axe-region: off
  axe-color-contrast: medium
ignore:
  - check: axe-color-contrast
    selector: .partner-logo
    reason: The café's own colours
    expires: 2030-06-30
`;

export const JOURNEY = `version: 1
name: Café order
tags: [shop, smoke]
url: /menu
before:
  - goto: /reset
steps:
  - fill: { target: Password, value: "moss-\${UNIQUE}" }
  - Tick "I agree" and click the Order button
  - press: Ctrl+K
  - select: { target: Size, value: Large }
  - wait: 2s
  - scroll: bottom
  - hover: Basket
  - expect: Thank you
    highRes: true
  - screen: Receipt
`;

export const STORIES = `stories:
  - name: Wrong password
    url: /login
    workflow: |
      Navigate to the login page
      Fill the Password field with "crème"
      Verify "Try again" appears
`;

export const SCENARIO = `---
id: order
persona: commuter
priority: high
tags: [shop]
---
# Order a café crème

## Context

A regular is in a hurry.

## Steps

1. Go to /menu
2. Fill in the form:
   - Type "Pat" into the Name field
3. Click **Order**
4. Verify "Thank you" is visible

## Expected

- It feels quick
`;

export const SENTENCES = [
  'When I fill the Email field with "pat@example.com" and press Enter, then I should see "Saved".',
  'In the header, click the blue Save button to open the dialog',
  'Select "Large" from the Size dropdown and wait 2 seconds',
  'Verify the URL contains "/basket" and "Loading" is no longer visible on the page',
];

export const CRITERIA = `<visual_criteria>
  <criterion id="legible" weight="3" screen="/basket" judge="none">
    Prices are readable &amp; six rows fit.
    <assert kind="contrast" selector=".price" min="4.5"/>
    <assert kind="color-only" selector=".buy" color="#1a7f37"/>
  </criterion>
  <criterion id="calm" weight="3" threshold="2">
    <screen>Café</screen>
    The page feels calm.
  </criterion>
</visual_criteria>
`;

export const PERSONA = `name: Café regular
description: Shops on a train
frustration_threshold: low
technical_level: beginner
satisfaction_criteria:
  - Pays within a minute
behaviors:
  - Skips the small print
conditions:
  input: touch
  viewport: 360x640
  zoom: 150%
  reducedMotion: true
`;

export const TRACE = `id: t-1
timestamp: 2030-01-01T12:00:00Z
session: morning
input: { kind: freeform }
runtime: { backend: browser }
steps:
  - index: 0
    action: click
    target: Café
    outcome: fail
    screenshot: 00.png
    snapshot: 00.md
    console:
      - "[ERROR] No such basket @ http://localhost/app.js:12"
    duration_ms: 1250
    error: Timed out
    capture: { mode: default }
summary:
  total_steps: 1
  passed: 0
  failed: 1
  duration_ms: 1250
`;

export const CONSOLE_LOG = `{"ts":12,"type":"error","text":"No café","location":{"url":"http://localhost/app.js"}}
[   468ms] [WARNING] Slow image @ http://localhost/app.js:3
[   502ms] TypeError: basket is undefined
    at add (http://localhost/app.js:7:2)
`;

export const ARIA_TREE = `- heading "Café" [level=1]
- list:
  - listitem:
    - link "Menu" [ref=e2]:
      - /url: /menu
- text: Open daily
`;

export const ARIA_PAGE = `### Page\n- Page URL: http://localhost/\n\n\`\`\`yaml\n${ARIA_TREE}\`\`\`\n`;

export const AXE_RESULTS = json({
  violations: [{ id: 'image-alt', impact: 'critical', help: 'Name the café', nodes: [{ target: ['img'] }] }],
});

export const TRAJECTORY = json({
  scenario_id: 'order',
  status: 'failed',
  steps: [
    {
      step_number: 1,
      step_text: 'Click Café',
      status: 'failed',
      failure_reason: 'Not there',
      duration_ms: 1250,
    },
  ],
});

export const LEARNINGS = `false_positives:
  - pattern: café no visible result
    scenario_id: order
fixed_issues: []
`;

export const STORAGE_STATE = json({
  cookies: [{ name: 'seat', value: 'window', domain: 'localhost', path: '/', expires: -1, sameSite: 'Lax' }],
  origins: [{ origin: 'http://localhost:3000', localStorage: [{ name: 'drink', value: 'café' }] }],
});

export const ANSWERS = json({ q1: { verdict: 'no', reason: 'The café’s name is cut off.' } });

export const URL_LIST = 'http://localhost:3000/\nhttp://localhost:3000/café#menu\ndist/about.html\n';

export const ENV_FILE = 'LOGIN_NAME=pat\nexport LOGIN_WORD="crème #1"\nLOGIN_PLACE=home # a remark\n';

export const ISSUE_BODY = `Text is cut off.\n\n<!-- uxray:issue ${JSON.stringify({
  version: 1,
  fingerprint: '0123456789abcdef',
  checkId: 'clipped-text',
  severity: 'high',
  at: '2030-01-01T12:00:00.000Z',
  reach: { seen: [{ look: { check: 'clipped-text' }, places: 'abcdef01' }] },
  parts: { lead: '12ab' },
})} -->`;
