// Writes docs/checks.md from the checks themselves. With --check, only says whether it is up to date.
import { readFileSync, writeFileSync } from 'node:fs';
import { groupBy } from '../dist/core/collections.js';
import { allRules } from '../dist/workflows/run/known-rules.js';

const PAGE = new URL('../docs/checks.md', import.meta.url);
const cell = (text) =>
  text.replaceAll('|', '\\|').replace(/`[^`]*`|</g, (part) => (part === '<' ? '&lt;' : part));

function section([category, rules]) {
  const rows = rules.map(({ id, severity, title, why, fix, wcag }) => {
    const criteria = wcag?.length ? ` WCAG ${wcag.join(', ')}.` : '';
    return `| \`${id}\` | ${severity} | **${cell(title)}.** ${cell(why)}${criteria} | ${cell(fix)} |`;
  });
  const heading = category[0].toUpperCase() + category.slice(1);
  return [`## ${heading}`, '', '| Check | Severity | Finds | Fix |', '|---|---|---|---|', ...rows].join('\n');
}

const rules = (await allRules()).filter(({ family }) => family !== 'axe-violations');
const text = `# Checks

<!-- Made by \`npm run docs\`. Edit the checks, not this page. -->

The severity is the usual one; a check raises or lowers it with what is at stake. \`uxray rules --all\` also lists axe-core's rules. [The config](configuration.md#checks) can switch a check off or rate it differently.

${Array.from(
  groupBy(rules, ({ category }) => category),
  section,
).join('\n\n')}
`;

if (!process.argv.includes('--check')) writeFileSync(PAGE, text);
else if (readFileSync(PAGE, 'utf8') !== text) {
  console.error('docs/checks.md is out of date. Run "npm run docs".');
  process.exitCode = 1;
}
