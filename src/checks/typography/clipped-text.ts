import { quote } from '../../core/text.js';
import { isText } from '../../facts/page.js';
import { textRunsOf } from '../../facts/text.js';
import { isVisible, reachablePart } from '../../facts/visibility.js';
import { defineCheck, fail } from '../check.js';
import { criteriaOfCut } from '../layout/criteria.js';
import {
  cutSuspectOf,
  cutSymptom,
  endsInEllipsis,
  heightCutOf,
  isCutOnPurpose,
  textCutOf,
} from '../layout/cuts.js';
import { isShutOff, lifterOf } from '../layout/layering.js';
import { isPlainText, isWatermark } from '../layout/lettering.js';

/** Lettering this large is a picture, which may run off the edge. */
const POSTER_SIZE_PX = 96;

export const clippedText = defineCheck({
  id: 'clipped-text',
  title: 'Text is cut off with no ellipsis',
  category: 'typography',
  severity: 'medium',
  why: 'Part of the text cannot be read, and nothing says that there is more.',
  fix: 'Let the box grow or the text wrap, or end the text with `text-overflow: ellipsis` and offer it in full.',
  needs: ['page'],

  *run({ page }) {
    for (const run of textRunsOf(page)) {
      const { node } = run;
      const worst = isText(node) && isVisible(node) && textCutOf(run);
      const cut = worst && worst.axis === 'x' && endsInEllipsis(node, worst) ? heightCutOf(run) : worst;
      if (!cut || cut.isWhole || !isPlainText(run) || isWatermark(run) || isShutOff(node)) continue;
      const isPoster = run.fontSizePx >= POSTER_SIZE_PX && lifterOf(node, cut.clip.by) !== undefined;
      if (isPoster || isCutOnPurpose(node, cut)) continue;
      const { hiddenPx } = cut;
      yield fail(node, {
        summary: `${quote(run.text)} loses ${hiddenPx} px of its ${cut.axis === 'x' ? 'width' : 'height'}.`,
        measured: { hiddenPx },
        magnitude: hiddenPx,
        rule: { wcag: criteriaOfCut(node, cut) },
        box: reachablePart(node),
        suspects: [cutSuspectOf(cut)],
        symptom: cutSymptom(cut.clip),
      });
    }
  },
});
