// From what was measured and what the judge answered to the verdict.
import type {
  CriterionFinding,
  Look,
  MeasuredCriterion,
  Opinion,
  Sheet,
  VisualVerdict,
} from '../../core/criteria.js';

type Grade = { look: Look } & (
  | { by: 'measured' | 'model'; earned: number; remark: string }
  /** `why` is a clause. */
  | { by: 'nobody'; lacking: 'judge' | 'evidence'; why: string }
);

const summariesOf = ({ readings }: Look, wanted: string): string =>
  readings.flatMap(({ status, summary }) => (status === wanted ? summary : [])).join(' ');

const faultOf = (look: Look): string => look.absence ?? summariesOf(look, 'failed');

/** Once a measurement has given 0, no opinion can change the score. */
export const awaitsJudge = ({ needsJudge, looks }: MeasuredCriterion): boolean =>
  needsJudge && !looks.some(faultOf);

function gradesOf(criterion: MeasuredCriterion, look: Look, opinion: Opinion | undefined): Grade[] {
  const fault = faultOf(look);
  if (fault) return [{ look, by: 'measured', earned: 0, remark: fault }];
  const doubt = summariesOf(look, 'unmeasured');
  const measured: Grade = doubt
    ? { look, by: 'nobody', lacking: 'evidence', why: `was not measured on ${look.screen}. ${doubt}` }
    : { look, by: 'measured', earned: criterion.weight, remark: '' };
  if (!awaitsJudge(criterion)) return [measured];
  const heard = opinion ?? { why: 'needs a judge; choose one with --judge anthropic, openai or agent.' };
  return [
    'earned' in heard ? { look, by: 'model', ...heard } : { look, by: 'nobody', lacking: 'judge', ...heard },
    measured,
  ];
}

function findingOf(criterion: string, look: Look, source: CriterionFinding['source'], remark: string) {
  const said = look.viewport ? `At ${look.viewport}: ${remark}` : remark;
  const text = look.picture ? `${said.replace(/\.$/, '')}; see ${look.picture.savedAs}.` : said;
  return { criterion, screen: look.screen, source, text };
}

function assess(criterion: MeasuredCriterion, opinions: ReadonlyMap<Look, Opinion>) {
  const { id, weight, threshold, looks } = criterion;
  const grades = looks.flatMap((look) => gradesOf(criterion, look, opinions.get(look)));
  const given = grades.filter((grade) => grade.by !== 'nobody');
  const lowest = Math.min(weight, ...given.map(({ earned }) => earned));
  // What is open could only lower the score, so it no longer matters to one that has failed or is at 0.
  const open = lowest === 0 ? [] : grades.filter((grade) => grade.by === 'nobody');
  const graded = open.length === 0 || lowest < threshold;
  return {
    score: { criterion: id, weight, threshold, earned: graded ? lowest : 0, graded },
    failedBy: given.filter(({ earned }) => earned < threshold).map(({ by }) => by),
    open: open.map(({ lacking, why }) => ({ lacking, sentence: `${id} ${why}` })),
    findings: given
      .filter(({ earned }) => earned < weight)
      .map(({ look, by, remark }) => findingOf(id, look, by, remark)),
  };
}

/** A measured failure rejects whatever else is open. The model's word counts only once it is complete. */
export function decide(
  { commit, epic, criteria }: Sheet,
  opinions: ReadonlyMap<Look, Opinion>,
): VisualVerdict {
  const assessed = criteria.map((criterion) => assess(criterion, opinions));
  const failedBy = assessed.flatMap((item) => item.failedBy);
  const open = assessed.flatMap((item) => item.open);
  const obstacle =
    open.find(({ lacking }) => lacking === 'judge') ?? (failedBy.length === 0 ? open[0] : undefined);
  if (obstacle && !failedBy.includes('measured')) return { decision: 'N/A', reason: obstacle.sentence };

  const reasoning = assessed.flatMap(({ score: { criterion, earned, threshold, graded }, open: [first] }) => {
    if (!graded) return `Not graded, and counted as 0: ${first?.sentence}`;
    return earned < threshold ? `${criterion} earned ${earned} and needs ${threshold}.` : [];
  });
  return {
    decision: failedBy.length > 0 ? 'REJECT' : 'PASS',
    commit,
    epic,
    scores: assessed.map(({ score }) => score),
    findings: assessed.flatMap(({ findings }) => findings),
    reasoning: reasoning.length > 0 ? reasoning : ['Every criterion reached its threshold.'],
  };
}
