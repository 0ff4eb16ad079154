import type Anthropic from '@anthropic-ai/sdk';
import { z } from 'zod';
import type { Environment } from '../core/environment.js';
import { CLAUDE_LADDER } from './models.js';
import { GROUND_RULES, type Prompt } from './prompt.js';
import { enforceable } from './schema.js';
import { type Api, base64Of, CUT_OFF, clientOptions, missingKey, REFUSED, serviceFrom } from './service.js';

/** Leaves room for a model that thinks first, and is under the size that needs streaming. */
const MAX_OUTPUT_TOKENS = 16_000;
const CONCURRENCY = 4;

const STOPS: Record<string, string> = {
  refusal: REFUSED,
  max_tokens: CUT_OFF,
  model_context_window_exceeded: "The question does not fit the model's context window.",
  schema_enforcement_failed: 'The service could not hold the model to the schema of the answer.',
};

const messageSchema = z.object({
  model: z.string().optional(),
  stop_reason: z.string().nullable(),
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional(),
});

/** No sampling fields, `thinking` or prefill: newer models refuse each of them. */
function requestOf(
  { images, text, schema }: Prompt,
  model: string,
): Anthropic.MessageCreateParamsNonStreaming {
  const shown = images.flatMap(({ caption, png }): Anthropic.ContentBlockParam[] => [
    { type: 'text', text: caption },
    {
      type: 'image',
      source: { type: 'base64', media_type: 'image/png', data: base64Of(png) },
      // An image that was shrunk in silence would give boxes in the wrong places.
      transformations: { oversized_image: 'error' },
    },
  ]);
  return {
    model,
    max_tokens: MAX_OUTPUT_TOKENS,
    system: GROUND_RULES,
    messages: [{ role: 'user', content: [...shown, { type: 'text', text }] }],
    output_config: { format: { type: 'json_schema', schema: enforceable(schema) } },
  };
}

export function anthropicApi(pinned: string | undefined, env: Environment): Api {
  const service = serviceFrom(env, 'ANTHROPIC', 'https://api.anthropic.com');
  if (!service.key) throw missingKey(service, '');
  const options = { ...clientOptions(service, { 'x-api-key': service.key }), authToken: null };

  return {
    service,
    models: pinned ? { default: pinned, escalated: pinned } : CLAUDE_LADDER,
    concurrency: CONCURRENCY,
    async send(prompt, model, signal) {
      const { default: Client } = await import('@anthropic-ai/sdk');
      const body = await new Client(options).messages.create(requestOf(prompt, model), { signal });
      const { data: message } = messageSchema.safeParse(body);
      if (!message) throw new Error('it does not speak the Messages API');
      const { stop_reason: stop, content, usage } = message;
      const spent = {
        model: message.model,
        inputTokens: usage?.input_tokens ?? 0,
        outputTokens: usage?.output_tokens ?? 0,
      };
      if (stop !== 'end_turn') {
        return { ...spent, failure: STOPS[stop ?? ''] ?? `The model stopped early (${stop}).` };
      }
      return { ...spent, text: content.map((block) => (block.type === 'text' ? block.text : '')).join('') };
    },
  };
}
