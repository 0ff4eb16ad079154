// Tests must never meet a real key, or a setting from the developer's shell other than the browser.
const FOREIGN = /^(ANTHROPIC|OPENAI|GITHUB|GITLAB|GH|CI_API|UXRAY|DRIFT|RALPH|TSH)_|^(NO|FORCE)_COLOR$/;

for (const name of Object.keys(process.env)) {
  if (FOREIGN.test(name) && name !== 'UXRAY_BROWSER') delete process.env[name];
}
process.env.UXRAY_LOCAL_ONLY = '1';
// Playwright makes several errors for each of its calls, and Vitest would have each keep 100 frames.
Error.stackTraceLimit = 6;
