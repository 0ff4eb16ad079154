// Puts two small questions to the server at OPENAI_BASE_URL. It shows that the wiring works, not how well a model judges.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { resolveSettings } from '../dist/config/resolve.js';
import { encodePng } from '../dist/io/image.js';
import { openJudge } from '../dist/judge/open.js';
import { viewsOf } from '../dist/judge/pictures.js';

const SIDE_PX = 128;
// Two colours, because a model that never got the image could guess one.
const COLOURS = { red: [220, 0, 0, 255], blue: [0, 0, 220, 255] };
const schema = z.object({ colour: z.enum(['red', 'green', 'blue']) });

async function ask(judge, colour) {
  const data = Buffer.alloc(SIDE_PX * SIDE_PX * 4, Buffer.from(COLOURS[colour]));
  const [view] = await viewsOf(await encodePng({ width: SIDE_PX, height: SIDE_PX, data }), judge.limitsFor());
  const images = [{ label: 'A swatch', png: view.png }];
  return judge.ask({ purpose: colour, instructions: 'What colour fills the image?', images, schema });
}

async function smoke(dir, env) {
  if (!env.OPENAI_BASE_URL) throw new Error('Set OPENAI_BASE_URL, such as http://127.0.0.1:8080/v1.');
  const { settings } = await resolveSettings({ judge: 'openai', config: false, env });
  const judge = await openJudge(settings, { dir, cwd: dir, env, rerun: { command: 'smoke' } });
  let passed = true;
  for (const colour of Object.keys(COLOURS)) {
    const { answer, model, reason } = await ask(judge, colour);
    console.log(`Shown ${colour}: ${reason ?? `${model} answered ${answer.colour}`}`);
    passed &&= answer?.colour === colour;
  }
  const { usage } = await judge.close();
  console.log(`${usage.calls} calls, ${usage.inputTokens} tokens in, ${usage.outputTokens} out`);
  return passed;
}

const dir = await mkdtemp(join(tmpdir(), 'uxray-smoke-'));
const passed = await smoke(dir, process.env).catch(({ message, reason, next }) =>
  console.error([message, reason, next].filter(Boolean).join(' ')),
);
await rm(dir, { recursive: true });
process.exitCode = passed ? 0 : 1;
