// What a scoring adds to the two lists of learnings.yaml that uxray keeps.
import { type Issue, isAppIssue, type Judgement } from '../../core/scores.js';
import { plural, truncate } from '../../core/text.js';
import { isRecord } from '../../io/json.js';
import { appendEntries, type Entry, type FieldChange, removeEntry, setFields } from './yaml-edits.js';

const WEAK_AREA_ISSUES = 2;
const MAX_DESCRIPTION_LENGTH = 200;

interface Lesson {
  id: string;
  /** For the entry that is there. */
  fields: Entry;
  /** To add when there is none. */
  entry?: Entry;
}

function feedbackOn(issues: readonly Issue[]): { quality: string; reason: string } {
  const found = issues.filter(isAppIssue).length;
  if (found > 0) return { quality: 'good', reason: `Found ${plural(found, 'app issue')}.` };
  if (issues.length === 0) return { quality: 'good', reason: 'Ran without issues.' };
  return issues.some(({ classification }) => classification === 'scenario_issue')
    ? { quality: 'bad', reason: 'Found no app issue, and may describe something that the app does not have.' }
    : { quality: 'bad', reason: 'Gave only runner issues.' };
}

/** `issues` are the scenario's own, worst first. */
function weakAreaOf(id: string, issues: readonly Issue[], runId: string): Lesson {
  const found = issues.filter(isAppIssue);
  const issue_count = found.length;
  const description = truncate(found[0]?.description ?? '', MAX_DESCRIPTION_LENGTH);
  return {
    id,
    fields: description ? { description, issue_count } : { issue_count },
    entry:
      issue_count >= WEAK_AREA_ISSUES ? { area: id, description, first_seen: runId, issue_count } : undefined,
  };
}

/** Leaves one entry for each lesson's id, which `idKey` holds in the `stored` entries. */
function withList(
  text: string,
  list: string,
  idKey: string,
  stored: readonly unknown[],
  lessons: readonly Lesson[],
): string {
  const changes: FieldChange[] = [];
  const doubles: number[] = [];
  const added: Entry[] = [];
  for (const { id, fields, entry } of lessons) {
    const [first, ...others] = stored.flatMap((old, index) =>
      isRecord(old) && String(old[idKey]) === id ? { old, index } : [],
    );
    doubles.push(...others.map(({ index }) => index));
    if (!first && entry) added.push(entry);
    for (const [key, value] of Object.entries(fields)) {
      if (first && first.old[key] !== value) changes.push({ index: first.index, key, value });
    }
  }
  const single = doubles
    .sort((a, b) => b - a)
    .reduce((edited, index) => removeEntry(edited, list, index), setFields(text, list, changes));
  return appendEntries(single, list, added);
}

export function withLessons(
  text: string,
  stored: Record<'weak_areas' | 'scenario_feedback', unknown[]>,
  runId: string,
  { scenarios, issues }: Judgement,
): string {
  const issuesOf = (id: string) => issues.filter(({ scenarioId }) => scenarioId === id);
  const areas = scenarios.map(({ id }) => weakAreaOf(id, issuesOf(id), runId));
  const feedback = scenarios.map(({ id }): Lesson => {
    const fields = feedbackOn(issuesOf(id));
    return { id, fields, entry: { scenario_id: id, ...fields } };
  });
  const withAreas = withList(text, 'weak_areas', 'area', stored.weak_areas, areas);
  return withList(withAreas, 'scenario_feedback', 'scenario_id', stored.scenario_feedback, feedback);
}
