// OpenAI, and any server that speaks its chat API: llama.cpp, Ollama, vLLM, a gateway.

import type OpenAI from 'openai';
import { z } from 'zod';
import type { Environment } from '../core/environment.js';
import { messageOf, UserError } from '../core/errors.js';
import { GROUND_RULES, type Prompt } from './prompt.js';
import { enforceable, requiresEveryKey } from './schema.js';
import {
  type Api,
  base64Of,
  CUT_OFF,
  clientOptions,
  httpStatusOf,
  missingKey,
  REFUSED,
  type Reply,
  type Service,
  serviceFrom,
  troubleOf,
  within,
} from './service.js';

const OPENAI_URL = 'https://api.openai.com/v1';
/** Local servers read the first. OpenAI's reasoning models want the second, and think out of it too. */
const LOCAL_LENGTH = { max_tokens: 4096 };
const REASONING_LENGTH = { max_completion_tokens: 16_000 };
const HOSTED_CONCURRENCY = 4;
const LIST_TIMEOUT_MS = 15_000;
const MAX_MODELS_NAMED = 8;

const STOPS: Record<string, string> = { length: CUT_OFF, content_filter: REFUSED };

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
});
const completionSchema = z.object({
  model: z.string().nullish(),
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).partial().nullish(),
});

async function clientOf(service: Service): Promise<OpenAI> {
  const { default: Client } = await import('openai');
  return new Client(clientOptions(service, service.key ? { authorization: `Bearer ${service.key}` } : {}));
}

function requestOf(prompt: Prompt, model: string): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const shown = prompt.images.flatMap(({ caption, png }): OpenAI.ChatCompletionContentPart[] => [
    { type: 'text', text: caption },
    { type: 'image_url', image_url: { url: `data:image/png;base64,${base64Of(png)}` } },
  ]);
  const schema = enforceable(prompt.schema);
  return {
    model,
    messages: [
      { role: 'system', content: GROUND_RULES },
      { role: 'user', content: [...shown, { type: 'text', text: prompt.text }] },
    ],
    response_format: {
      type: 'json_schema',
      json_schema: { name: 'answer', strict: requiresEveryKey(schema), schema },
    },
  };
}

function replyOf(body: unknown): Reply {
  const { data } = completionSchema.safeParse(body);
  if (!data) throw new Error('it does not speak the chat completions API');
  const [{ finish_reason: stop, message }] = data.choices;
  const spent = {
    model: data.model ?? undefined,
    inputTokens: data.usage?.prompt_tokens ?? 0,
    outputTokens: data.usage?.completion_tokens ?? 0,
  };
  if (message.refusal) return { ...spent, failure: REFUSED };
  if (stop && stop !== 'stop')
    return { ...spent, failure: STOPS[stop] ?? `The model stopped early (${stop}).` };
  return { ...spent, text: message.content ?? '' };
}

async function onlyModel(service: Service): Promise<string> {
  const refusal = (reason: string) =>
    new UserError('no-judge-model', {
      message: 'The openai judge needs to know which model to ask.',
      reason,
      next: 'Name a vision model with --model, and check that OPENAI_BASE_URL is right: most end in /v1.',
    });
  const client = await clientOf(service);
  const ids = await within(LIST_TIMEOUT_MS, async (signal) => {
    const { data } = await client.models.list({ signal, maxRetries: 0 });
    return data.map(({ id }) => id);
  }).catch((error) => {
    throw refusal(troubleOf(error, service).reason);
  });
  if (ids.length === 1 && ids[0]) return ids[0];
  const more = ids.length > MAX_MODELS_NAMED ? ' and more' : '';
  throw refusal(`The server lists ${ids.slice(0, MAX_MODELS_NAMED).join(', ') || 'none'}${more}.`);
}

export async function openaiApi(pinned: string | undefined, env: Environment): Promise<Api> {
  const service = serviceFrom(env, 'OPENAI', OPENAI_URL);
  const isOpenai = service.baseUrl === OPENAI_URL;
  if (isOpenai && !service.key) throw missingKey(service, 'point OPENAI_BASE_URL at a local server, ');
  const chosen = pinned ?? (await onlyModel(service));
  let length: object = isOpenai ? REASONING_LENGTH : LOCAL_LENGTH;

  return {
    service,
    models: { default: chosen, escalated: chosen },
    // A local server queues what it cannot start, and the wait would count against the deadline.
    concurrency: isOpenai ? HOSTED_CONCURRENCY : 1,
    async send(prompt, model, signal) {
      const { completions } = (await clientOf(service)).chat;
      const create = () => completions.create({ ...requestOf(prompt, model), ...length }, { signal });
      const body = await create().catch((error) => {
        // A gateway in front of a reasoning model names the field that it wants.
        const wantsOther = httpStatusOf(error) === 400 && messageOf(error).includes('max_completion_tokens');
        if (!wantsOther || length === REASONING_LENGTH) throw error;
        length = REASONING_LENGTH;
        return create();
      });
      return replyOf(body);
    },
  };
}
