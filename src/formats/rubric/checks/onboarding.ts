import { groupBy } from '../../../core/collections.js';
import { quote } from '../../../core/text.js';
import { type AxElement, type AxTree, elementsOf, type RubricCheck } from '../artifacts.js';
import { placeInFlow } from '../names.js';

const MAX_STEPS = 7;
const CRITICAL_STEPS = 10;

const GUIDED = /on[-_ ]?boarding|wizard/i;
const STEP = /\bstep\s+(\d+)(?:\s*(?:of|\/)\s*(\d+))?/i;
const ITEM_NUMBER = /^\s*(?:step\s+)?(\d+)\b/i;
const OPTIONAL = /\b(?:optional|skippable)\b/i;
const CONFIRMATION = /\bconfirm|\bare you sure\b/i;
/** Not "Skip to content", which skips no step. */
const SKIP = /^\s*skip\b(?! to\b| nav)/i;

type Flow = readonly [AxTree, ...AxTree[]];

interface Count {
  steps: number;
  /** What shows it, as the subject and verb of a sentence. */
  proof: string;
  tree: AxTree;
}

const says = (element: AxElement, pattern: RegExp) => element.strings.some((text) => pattern.test(text));
const textOf = (element: AxElement) => [...elementsOf(element)].flatMap(({ strings }) => strings).join(' ');

/** A wizard may itself be a dialog, so only those that ask for confirmation are set aside. */
const isConfirmation = (element: AxElement) =>
  element.role === 'alertdialog' ||
  (element.role === 'dialog' && says(element, CONFIRMATION) && !says(element, STEP));

const contentOf = (tree: AxTree) => [...elementsOf(tree.root, isConfirmation)];

const isHeading = (element: AxElement) => element.role === 'heading' || element.strings.includes('heading');

/** Whether a screen is a step that everybody has to take. */
function isRequired(tree: AxTree): boolean {
  const content = contentOf(tree);
  const headings = content.filter(isHeading);
  if (content.some((element) => /^(?:button|link)$/.test(element.role) && says(element, SKIP))) return false;
  if (headings[0] && OPTIONAL.test(textOf(headings[0]))) return false;
  return ![...elementsOf(tree.root)].some(isConfirmation);
}

/** What a screen's headings say of steps. In a flow known to be guided, so does a label that opens with it. */
function stepLabelsOf(tree: AxTree, isGuided: boolean) {
  return contentOf(tree)
    .flatMap((element) => {
      if (isHeading(element)) return [textOf(element)];
      return isGuided ? element.strings.filter((text) => /^step \d+ of \d/i.test(text)) : [];
    })
    .flatMap((text) => {
      const [label, step, total] = STEP.exec(text) ?? [];
      return label
        ? [{ label, step: Number(step), total: Number(total ?? 0), optional: OPTIONAL.test(text) }]
        : [];
    });
}

/** The required items of the longest list that is numbered from 1. */
function listedSteps(tree: AxTree): number {
  const lengths = contentOf(tree).map(({ children }) => {
    const items = children.filter(({ role }) => role === 'listitem').map(textOf);
    const numbered = items.filter((text) => ITEM_NUMBER.test(text));
    const inOrder = numbered.filter((text, index) => Number(ITEM_NUMBER.exec(text)?.[1]) === index + 1);
    return inOrder.filter((text) => !OPTIONAL.test(text)).length;
  });
  return lengths.reduce((a, b) => Math.max(a, b), 0);
}

function statedCounts(flow: Flow, isGuided: boolean): Count[] {
  return flow.flatMap((tree) =>
    stepLabelsOf(tree, isGuided)
      .filter(({ total }) => total > 0)
      .map(({ label, total }) => ({ steps: total, proof: `The label ${quote(label)} shows`, tree })),
  );
}

function observedCounts(flow: Flow, isGuided: boolean): Count[] {
  const [first] = flow;
  const distinct = (steps: unknown[], proof: string, tree = first) => ({
    steps: new Set(steps).size,
    proof,
    tree,
  });
  const stepOf = (tree: AxTree) => placeInFlow(tree.screen).step;
  const required = flow.filter(isRequired);

  const headed = required
    .map((tree) => stepLabelsOf(tree, isGuided).flatMap(({ step, optional }) => (optional ? [] : step)))
    // Many step headings on one screen are a recipe or a manual, unless the name says otherwise.
    .filter((steps) => isGuided || steps.length === 1);
  const headings = distinct(headed.flat(), 'Its step headings show');
  if (!isGuided) return [headings];

  const topRoute = flow.filter((tree) => tree === first || stepOf(tree) === undefined);
  const visited = flow.flatMap((tree) => tree.visited).filter((screen) => !OPTIONAL.test(screen));
  return [
    headings,
    ...topRoute.map((tree) => ({ steps: listedSteps(tree), proof: 'Its numbered list shows', tree })),
    distinct(
      visited,
      'Its screen transitions show',
      flow.find((tree) => tree.visited.length > 0),
    ),
    distinct(
      required.flatMap((tree) => stepOf(tree) ?? []),
      'Its captured screens show',
    ),
  ];
}

export const onboardingStepCount: RubricCheck = {
  name: 'onboarding-step-count',
  scope: 'onboarding',

  *run({ trees }) {
    for (const [name, flow] of groupBy(trees, (tree) => placeInFlow(tree.screen).flow)) {
      const isGuided = GUIDED.test(name) || flow.some(({ url = '' }) => GUIDED.test(url));
      const stated = statedCounts(flow, isGuided);
      const counts = stated.length > 0 ? stated : observedCounts(flow, isGuided);
      const { steps, proof, tree } = counts.reduce((a, b) => (b.steps > a.steps ? b : a));
      if (steps <= MAX_STEPS) continue;
      const locator = flow[0].url ?? name;
      const subject = `flow ${quote(locator, 80)}`;
      yield {
        severity: steps >= CRITICAL_STEPS ? 'critical' : 'high',
        checkId: `step-count-over-${MAX_STEPS}`,
        locator,
        evidence_path: tree.path,
        title: `The ${subject} has ${steps} steps, more than ${MAX_STEPS}.`,
        description: `The ${subject} is longer than the ${MAX_STEPS} steps that onboarding may take. ${proof} ${steps} steps.`,
        recommendation: `Cut the ${subject} to ${MAX_STEPS} steps or fewer: merge related steps, and ask later for what can wait.`,
      };
    }
  },
};
