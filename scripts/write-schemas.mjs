// Writes the JSON Schemas into dist/schemas/. Needs dist/, which scripts/build.mjs makes.
import { fileURLToPath } from 'node:url';
import { writeFileSync } from 'atomically';
import { findingSchema, findingsHeaderSchema } from '../dist/core/finding.js';
import { runSchema } from '../dist/core/run.js';
import { configSchema } from './schemas/config.mjs';
import { described } from './schemas/described.mjs';
import { journeySchema } from './schemas/journey.mjs';

const SCHEMAS = {
  config: await configSchema(),
  journey: journeySchema(),
  run: { title: 'uxray run', description: 'The run.json of a run.', ...described(runSchema) },
  findings: {
    title: 'uxray findings',
    description: 'One line of findings.jsonl: the header, which comes first, or a finding.',
    anyOf: [{ $ref: '#/definitions/finding' }, { $ref: '#/definitions/header' }],
    definitions: { finding: described(findingSchema), header: described(findingsHeaderSchema) },
  },
};

for (const [name, schema] of Object.entries(SCHEMAS)) {
  const path = fileURLToPath(new URL(`../dist/schemas/${name}.schema.json`, import.meta.url));
  const text = JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', ...schema }, null, 2);
  writeFileSync(path, `${text}\n`, { fsync: false });
}
