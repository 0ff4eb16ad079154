// Paces the calls to an API, counts them, and knows when to stop.
import type { JudgeUsage } from '../core/judge.js';
import type { Settings } from '../core/settings.js';
import { plural } from '../core/text.js';
import type { Prompt } from './prompt.js';
import { type Api, troubleOf, within } from './service.js';

/** Each has had the SDK's own retries already. */
const MAX_OUTAGES_IN_A_ROW = 3;

export type Caps = Pick<Settings, 'maxCalls' | 'maxTokens'>;
export type Call = (
  prompt: Prompt,
  model: string,
) => Promise<{ text: string; model: string } | { failure: string }>;

/** Adds what it spends to `usage`. */
export function createCaller(api: Api, caps: Caps, timeoutMs: number, usage: JudgeUsage): Call {
  const waiting: (() => void)[] = [];
  let running = 0;
  // One call goes alone until the key has proved good.
  let slots = 1;
  let outages = 0;
  let halted: string | undefined;

  function admit(): void {
    for (; running < slots && waiting.length > 0; running++) waiting.shift()?.();
  }

  function reasonNotToSend(): string | undefined {
    if (halted) return halted;
    if (usage.calls >= caps.maxCalls) {
      return `The cap of ${plural(caps.maxCalls, 'call')} was reached. Raise --max-calls.`;
    }
    if (usage.inputTokens + usage.outputTokens < caps.maxTokens) return undefined;
    return `The cap of ${plural(caps.maxTokens, 'token')} was reached. Raise --max-tokens.`;
  }

  const send: Call = async (prompt, model) => {
    const failure = reasonNotToSend();
    if (failure) return { failure };
    usage.calls++;
    try {
      const reply = await within(timeoutMs, (signal) => api.send(prompt, model, signal));
      usage.inputTokens += reply.inputTokens;
      usage.outputTokens += reply.outputTokens;
      slots = api.concurrency;
      outages = 0;
      return 'failure' in reply
        ? { failure: reply.failure }
        : { text: reply.text, model: reply.model || model };
    } catch (error) {
      const { kind, reason } = troubleOf(error, api.service);
      outages = kind === 'outage' ? outages + 1 : 0;
      if (kind === 'denied' || outages >= MAX_OUTAGES_IN_A_ROW) halted ??= reason;
      return { failure: reason };
    }
  };

  return async (prompt, model) => {
    await new Promise<void>((start) => {
      waiting.push(start);
      admit();
    });
    return send(prompt, model).finally(() => {
      running--;
      admit();
    });
  };
}
