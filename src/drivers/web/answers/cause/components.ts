// Which of the app's components rendered an element.
import { z } from 'zod';
import type { AnswerOf } from '../../../../core/requests.js';
import { inPageScript, type Tab } from '../../tab.js';
import { ifFrameAnswers, type World } from '../../worlds.js';
import { fileNameOf, mapUrlOfScript, originalPlaceOf } from './source-maps.js';

const text = (maxLength: number) => z.string().min(1).max(maxLength).optional().catch(undefined);
const renderersSchema = z.array(z.object({ name: text(100), file: text(500), stack: text(50_000) })).max(100);
type Renderer = z.infer<typeof renderersSchema>[number];

const STACK_FRAME = /^\s*at (?:.*? \()?(\S+):(\d+):(\d+)\)?$/gm;
/** A script that a development server sends under the name of its source. */
const SOURCE_FILE = /\.([jt]sx|ts|mdx)$/;
const LIBRARY_FILE = /(^|[\\/])node_modules[\\/]/;

let script: Promise<string> | undefined;

async function callInPageWorld(
  { cdp }: World,
  backendNodeId: number,
  name: 'renderersOf' | 'hasRenderers',
): Promise<unknown> {
  script ??= inPageScript('components');
  // With no context named, the element is the page's own, with what frameworks put on it.
  const { object } = await cdp.send('DOM.resolveNode', { backendNodeId });
  const { result } = await cdp.send('Runtime.callFunctionOn', {
    functionDeclaration: `function () { const uxray = {}; ${await script}; return uxray.${name}(this); }`,
    objectId: object.objectId,
    returnByValue: true,
    silent: true,
  });
  return result.value;
}

const readRenderers = async (world: World, backendNodeId: number): Promise<Renderer[]> =>
  renderersSchema.parse(await callInPageWorld(world, backendNodeId, 'renderersOf'));

/** Most pages are no development build. One look at the document's root spares a look at each finding. */
export const hasRenderers = async (world: World, rootId: number): Promise<boolean> =>
  (await ifFrameAnswers(callInPageWorld(world, rootId, 'hasRenderers'))) !== false;

/** The first frame is React's `jsxDEV` or `createElement`, and the second is the code that called it. */
async function fileOfStack(tab: Tab, stack: string): Promise<string | undefined> {
  const [, url, line, column] = [...stack.matchAll(STACK_FRAME)][1] ?? [];
  const served = url && fileNameOf(url);
  if (!url || !served) return undefined;
  if (SOURCE_FILE.test(served) || LIBRARY_FILE.test(served)) return served;
  const generated = { url, mapUrl: await mapUrlOfScript(tab, url) };
  return (await originalPlaceOf(tab, generated, { line: Number(line), column: Number(column) - 1 }))?.file;
}

const baseNameOf = (file: string | undefined) => file?.match(/([^\\/]+)\.\w+$/)?.[1];

/** The nearest component with a file of the app's. Failing that, the nearest one with a name. */
export async function componentOf(
  tab: Tab,
  world: World,
  backendNodeId: number,
): Promise<AnswerOf<'component'>> {
  let fallback: AnswerOf<'component'> = null;
  for (const { name, file, stack } of (await ifFrameAnswers(readRenderers(world, backendNodeId))) ?? []) {
    const componentFile = file ?? (stack && (await fileOfStack(tab, stack)));
    const component = name ?? baseNameOf(componentFile);
    if (componentFile && !LIBRARY_FILE.test(componentFile)) return { component, componentFile };
    if (component) fallback ??= { component, componentFile };
  }
  return fallback;
}
