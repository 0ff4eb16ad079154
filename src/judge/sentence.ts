// A journey's sentence that the grammar cannot read, as a question.
import { z } from 'zod';
import { uniqueBy } from '../core/collections.js';
import type { Judge } from '../core/judge.js';
import type { Snapshot } from '../core/snapshot.js';
import { quote, truncate } from '../core/text.js';
import { routeOf } from '../core/url.js';
import { nameOf } from '../facts/names.js';
import { pageOf } from '../facts/page.js';
import { isControl, isHeading, roleOf } from '../facts/roles.js';
import { visibleElementsOf } from '../facts/visibility.js';
import { viewsOf } from './pictures.js';

const MAX_CONTROLS = 150;
const MAX_NAME_LENGTH = 100;
const MAX_STEPS = 12;

const INSTRUCTIONS = `
"sentence" is a step of a test, which the test runner cannot read. The image and "page" show where the test
stands. Say the same, no more and no less, in these forms only, with names and texts exactly as on the page:

Go to /path | Go back | Reload the page | Click "Name" | Click the "Name" button | Hover over "Name"
Fill "Field" with "value" | Select "Option" from "Field" | Check "Name" | Uncheck "Name" | Press Enter
Scroll to "Text" | Upload "file" to "Field" | Verify "Text" is visible | Verify "Text" is gone
Verify the URL contains "/path"

Keep each \${NAME} of the sentence as it is: it stands for a value that you may not see. Add no other.
Make up plain test values where the sentence leaves them open. Use no other site, and no file that it does not name.
A sentence that tests something needs a Verify that would fail if the thing were not so.

- reason: one sentence on what the step means on this page, or on why you cannot tell.
- cannotTell: true if the sentence is ambiguous here, the forms cannot say it, or the page lacks what it speaks of.
- steps: one form in each, in order. Empty if you cannot tell.`;

export const sceneSchema = z.object({
  path: z.string(),
  title: z.string(),
  controls: z.array(z.object({ role: z.string(), name: z.string() })),
});
export type Scene = z.infer<typeof sceneSchema>;

/** Names only: what fields hold stays out. */
export function sceneOf(snapshot: Snapshot): Scene {
  const controls = visibleElementsOf(pageOf(snapshot))
    .filter((element) => isControl(element) || isHeading(element))
    .map((element) => ({ role: roleOf(element) ?? '', name: truncate(nameOf(element), MAX_NAME_LENGTH) }));
  return {
    path: routeOf(snapshot.url),
    title: snapshot.title,
    controls: uniqueBy(controls, ({ role, name }) => `${role} ${name}`).slice(0, MAX_CONTROLS),
  };
}

export interface SentenceQuestion {
  sentence: string;
  page: Scene;
  png: Uint8Array;
  /** Part of the schema, so that a refused answer is never cached, and leaves an agent's question open. */
  objectionTo(steps: readonly string[]): string | undefined;
}

export async function askSentence(judge: Judge, { sentence, page, png, objectionTo }: SentenceQuestion) {
  const schema = z
    .object({ reason: z.string(), cannotTell: z.boolean(), steps: z.array(z.string()).max(MAX_STEPS) })
    .superRefine(({ cannotTell, steps }, context) => {
      const objection = cannotTell ? undefined : objectionTo(steps);
      if (objection)
        context.addIssue({ code: 'custom', path: ['steps'], message: objection.replace(/\.$/, '') });
    });
  const views = await viewsOf(png, judge.limitsFor());
  return judge.ask({
    purpose: `the sentence ${quote(sentence)}`,
    instructions: INSTRUCTIONS,
    data: { sentence, page },
    images: views.map((view) => ({ label: 'What the window shows', png: view.png })),
    schema,
  });
}
