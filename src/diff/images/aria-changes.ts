// What two ARIA snapshots say of the changes that their screenshots show.
import { groupBy } from '../../core/collections.js';
import type { Box } from '../../core/geometry.js';
import type { ImageChange } from '../../core/image-change.js';
import { quote } from '../../core/text.js';
import type { AriaNode, AriaTree } from '../../facts/aria.js';
import { differOnlyInTime } from '../times.js';

/** One line of text that holds a date and a time fits in this, in CSS pixels. */
const CLOCK_PX = { w: 360, h: 48 };
const MAX_NAMED = 3;
const FIELDS = new Set(['textbox', 'searchbox', 'combobox', 'spinbutton']);
const SHOWN_STATES = ['checked', 'disabled', 'expanded', 'pressed', 'selected'];

/** One sentence or more about a change. Those that only the snapshots tell have no box. */
export interface Remark {
  text: string;
  box?: Box;
  was?: Box;
}

interface Entry {
  role: string;
  name: string;
  states: string[];
}

interface Fact {
  kind: 'added' | 'removed' | 'changed';
  text: string;
  isTime?: boolean;
}

function roleOf({ role, parent }: AriaNode): string {
  if (role !== 'text' || !parent) return role;
  return FIELDS.has(parent.role) ? 'value' : parent.role === 'heading' ? parent.role : role;
}

const entriesOf = ({ nodes }: AriaTree): Entry[] =>
  nodes
    .filter(({ name }) => name)
    .map((node) => ({
      role: roleOf(node),
      name: node.name,
      states: SHOWN_STATES.filter((state) => (node.states[state] ?? 'false') !== 'false'),
    }));

function without(entries: readonly Entry[], others: readonly Entry[]): Entry[] {
  const spare = groupBy(others, JSON.stringify);
  return entries.filter((entry) => !spare.get(JSON.stringify(entry))?.pop());
}

const nameOf = ({ role, name }: Entry): string => `The ${role} ${quote(name)}`;

function editOf(was: Entry, now: Entry): Fact {
  if (was.name !== now.name) {
    const isTime = differOnlyInTime(was.name, now.name) && was.states.join() === now.states.join();
    return { kind: 'changed', text: `${nameOf(was)} now reads ${quote(now.name)}.`, isTime };
  }
  const states = [
    ...now.states.filter((state) => !was.states.includes(state)).map((state) => `now ${state}`),
    ...was.states.filter((state) => !now.states.includes(state)).map((state) => `no longer ${state}`),
  ];
  return { kind: 'changed', text: `${nameOf(was)} is ${states.join(' and ')}.` };
}

function factsOf(before: AriaTree, after: AriaTree): Fact[] {
  const [was, now] = [entriesOf(before), entriesOf(after)];
  const gone = groupBy(without(was, now), ({ role }) => role);
  const come = groupBy(without(now, was), ({ role }) => role);
  return [...new Set([...gone.keys(), ...come.keys()])].flatMap((role) => {
    const [olds, news] = [gone.get(role) ?? [], new Set(come.get(role))];
    // As many new as old of one role are the same ones, edited.
    const isEdit = olds.length === news.size;
    const facts = olds.map((old): Fact => {
      const heir = [...news].find(
        ({ name }) => isEdit || name === old.name || differOnlyInTime(old.name, name),
      );
      if (!heir) return { kind: 'removed', text: `${nameOf(old)} is no longer visible.` };
      news.delete(heir);
      return editOf(old, heir);
    });
    return [
      ...facts,
      ...Array.from(news, (entry): Fact => ({ kind: 'added', text: `${nameOf(entry)} is new.` })),
    ];
  });
}

/** Small regions are the clocks that ticked, unless they lie on more lines than there are clocks. */
function withoutClocks(
  changes: readonly ImageChange[],
  clocks: number,
  scale: number,
): readonly ImageChange[] {
  const small = changes.filter(
    ({ scope, colour, box }) =>
      scope === 'region' && !colour && box.w <= CLOCK_PX.w * scale && box.h <= CLOCK_PX.h * scale,
  );
  const lines = small.filter(({ box }, at) => {
    const above = small[at - 1]?.box;
    return !above || above.y + above.h <= box.y;
  });
  return lines.length <= clocks ? changes.filter((change) => !small.includes(change)) : changes;
}

function sentencesOf(facts: readonly Fact[]): string {
  const named = facts.slice(0, MAX_NAMED).map(({ text }) => text);
  return [
    ...named,
    ...(facts.length > MAX_NAMED ? [`The same holds for ${facts.length - MAX_NAMED} more.`] : []),
  ].join(' ');
}

/**
 * The changes in words, named where the snapshots allow. A snapshot may be older than its screenshot, so it
 * never makes a change of its own. `scale` is the screenshot's pixels per CSS pixel.
 */
export function remarksOn(
  measured: readonly ImageChange[],
  trees: { before: AriaTree; after: AriaTree } | undefined,
  scale = 1,
): Remark[] {
  const all = trees && measured.length > 0 ? factsOf(trees.before, trees.after) : [];
  const facts = all.filter(({ isTime }) => !isTime);
  const changes = facts.length === 0 ? withoutClocks(measured, all.length, scale) : measured;

  const factsByKind = groupBy(facts, ({ kind }): ImageChange['kind'] => kind);
  const changesByKind = groupBy(changes, ({ kind }) => kind);
  const isAlone = (kind: ImageChange['kind']) => changesByKind.get(kind)?.length === 1;
  return [
    ...[...factsByKind].filter(([kind]) => !isAlone(kind)).map(([, told]) => ({ text: sentencesOf(told) })),
    ...changes.map(({ kind, scope, description, box, was }) => {
      const told = isAlone(kind) && factsByKind.get(kind);
      const text = told ? `${sentencesOf(told)} ${description}` : description;
      return scope === 'picture' ? { text } : { text, box, was };
    }),
  ];
}
