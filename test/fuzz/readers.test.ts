// For a longer hunt: FUZZ_RUNS=20000 FUZZ_SEED=2 npx vitest run test/fuzz/readers --testTimeout 0
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tempDir } from '../support/files.js';
import { damaged } from './damage.js';
import { isRefusal, READERS } from './readers.js';

const options = { numRuns: Number(process.env.FUZZ_RUNS ?? 100), seed: Number(process.env.FUZZ_SEED ?? 1) };

test.each(Object.entries(READERS))('%s: damage gives a result or a refusal', async (_, reader) => {
  const path = join(tempDir({ [reader.file]: reader.sample }), reader.file);
  const clean = await reader.read(path);
  expect(clean).toBeDefined();

  const outcomes = new Set();
  const property = fc.asyncProperty(damaged(reader), async (content) => {
    writeFileSync(path, content);
    try {
      outcomes.add(JSON.stringify(await reader.read(path)));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      outcomes.add(error.message);
    }
  });
  await fc.assert(property, options);
  // Were all inputs read alike, the damage would test nothing.
  expect(outcomes.size).toBeGreaterThan(1);
});
