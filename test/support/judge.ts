// A local server that speaks both model APIs, and refuses what the real ones refuse.
import { json } from 'node:stream/consumers';
import { serve } from './site.js';

export const FAKE_KEY = 'made-up-key-0123456789';
const FAKE_USAGE = { input: 100, output: 10 };

const RAW = Symbol('raw');
/** A reply that is an HTTP error. */
export const httpError = (status, message = 'Failed', headers = {}) => ({
  [RAW]: { status, message, headers },
});
/** A reply that ends for this `stop_reason` or `finish_reason`. */
export const stopped = (stop, answer = {}) => ({ [RAW]: { stop, answer } });

const UNSUPPORTED = /"(minimum|maximum|minLength|maxLength|maxItems|oneOf|\$ref)":/;
const sizeOf = (png) => ({ width: png.readUInt32BE(16), height: png.readUInt32BE(20) });

function isOversized(png, model) {
  const { width, height } = sizeOf(png);
  const [edge, tokens] = /-(4-[78]|5)(-|$)/.test(model.replace(/-4-5/, '')) ? [2576, 4784] : [1568, 1568];
  return Math.max(width, height) > edge || Math.ceil(width / 28) * Math.ceil(height / 28) > tokens;
}

const hasOpenObject = (node) =>
  node instanceof Object &&
  ((node.type === 'object' && node.additionalProperties !== false) ||
    Object.values(node).some(hasOpenObject));

const APIS = {
  anthropic: {
    keyOf: (headers) => headers['x-api-key'],
    imageOf: (part) => part.source?.data,
    schemaOf: (body) => body.output_config?.format?.schema,
    objection(body, { schema, images, model }) {
      const banned = ['temperature', 'top_p', 'top_k', 'thinking'].find((field) => field in body);
      if (banned) return `${banned} is not supported`;
      if (body.messages.at(-1).role !== 'user') return 'A prefill is not supported';
      if (!(body.max_tokens <= 21_333)) return 'max_tokens is missing, or needs streaming';
      if (UNSUPPORTED.test(JSON.stringify(schema))) return 'The schema has an unsupported keyword';
      return images.some((png) => isOversized(png, model)) && 'The image is too large';
    },
    bodyOf: (model, text, stop = 'end_turn') => ({
      type: 'message',
      model,
      content: [{ type: 'text', text }],
      stop_reason: stop,
      usage: { input_tokens: FAKE_USAGE.input, output_tokens: FAKE_USAGE.output },
    }),
  },
  openai: {
    keyOf: (headers) => headers.authorization?.replace('Bearer ', '') ?? FAKE_KEY,
    imageOf: (part) => part.image_url?.url.match(/^data:image\/png;base64,(.*)/)[1],
    schemaOf: (body) => body.response_format?.json_schema?.schema,
    objection: () => undefined,
    bodyOf: (model, content, stop = 'stop') => ({
      model,
      choices: [{ message: { role: 'assistant', content }, finish_reason: stop }],
      usage: { prompt_tokens: FAKE_USAGE.input, completion_tokens: FAKE_USAGE.output },
    }),
  },
};

function respond(response, status, body, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1', ...headers });
  response.end(JSON.stringify(body));
}

/**
 * Serves for the length of the running test. `reply` gets `{text, data, images, schema, model}`, where `images`
 * are PNG buffers, and gives the answer: an object, raw text, `httpError(…)` or `stopped(…)`.
 * `calls` holds each question, with its `api`, `body` and `headers`. `env` points both providers here.
 */
export async function fakeModel(reply, { models = ['fake-vision'] } = {}) {
  const calls = [];
  const handler = (name) => async (request, response) => {
    const api = APIS[name];
    const body = await json(request);
    const parts = body.messages.at(-1).content;
    const text = parts.flatMap((part) => part.text ?? []).join('\n');
    const images = parts
      .flatMap((part) => api.imageOf(part) ?? [])
      .map((data) => Buffer.from(data, 'base64'));
    const data = JSON.parse(text.match(/^<data>\n(.*)\n<\/data>$/m)?.[1] ?? '{}');
    const { headers } = request;
    const call = {
      api: name,
      text,
      data,
      images,
      schema: api.schemaOf(body),
      model: body.model,
      body,
      headers,
    };
    calls.push(call);

    const fail = (status, message, extra) => respond(response, status, { error: { message } }, extra);
    if (api.keyOf(headers) !== FAKE_KEY) return fail(401, `Incorrect key: ${api.keyOf(headers)}`);
    if (call.schema?.type !== 'object' || hasOpenObject(call.schema)) return fail(400, 'Invalid schema');
    const objection = api.objection(body, call);
    if (objection) return fail(400, objection);

    const given = await reply(call);
    const { status, message, headers: extra, stop, answer = given } = given?.[RAW] ?? {};
    if (status) return fail(status, message, extra);
    respond(
      response,
      200,
      api.bodyOf(body.model, typeof answer === 'string' ? answer : JSON.stringify(answer), stop),
    );
  };
  const site = await serve({
    '/v1/messages': handler('anthropic'),
    '/v1/chat/completions': handler('openai'),
    '/v1/models': (_, response) => respond(response, 200, { data: models.map((id) => ({ id })) }),
  });
  const env = {
    ANTHROPIC_BASE_URL: site.url(''),
    ANTHROPIC_API_KEY: FAKE_KEY,
    OPENAI_BASE_URL: site.url('/v1'),
    OPENAI_API_KEY: FAKE_KEY,
  };
  return { env, calls };
}
