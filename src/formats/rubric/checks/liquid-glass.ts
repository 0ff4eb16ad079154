import { escapeRegExp, quote } from '../../../core/text.js';
import { type Artifacts, type AxTree, elementsOf, type LegacyFrame, type RubricCheck } from '../artifacts.js';
import { withoutTime } from '../names.js';

const MATERIAL =
  /\.(?:ultraThin|thin|regular|thick|ultraThick)Material\b|\bMaterial\.(?:ultraThin|thin|regular|thick|ultraThick|bar)\b|\.background\(\s*\.(?:bar|\w*[Mm]aterial)\b/;
const BLUR = /\.blur\(\s*radius\s*:/;
const EFFECT_NAMES = { material: 'a legacy material', blur: 'a blur' };

type Frame = LegacyFrame & { screen: string };

function* annotatedFrames({ path, screen, root }: AxTree): Generator<Frame> {
  for (const { identifier, role, strings } of elementsOf(root)) {
    const text = strings.join('\n');
    const effect = MATERIAL.test(text) ? 'material' : BLUR.test(text) && 'blur';
    // A position would change with the layout, so a frame with no identifier goes by its role.
    if (effect) yield { path, screen, effect, locator: `${screen}.${identifier ?? (role || 'unknown')}` };
  }
}

/** Gives a listed frame its screen, and that screen's tree where the run has one. */
function withScreen(frame: LegacyFrame, trees: AxTree[]): Frame {
  const tree = trees.findLast(({ screen }) => frame.locator.startsWith(`${screen}.`));
  return {
    ...frame,
    path: tree?.path ?? frame.path,
    screen: tree?.screen ?? frame.locator.replace(/\..*/s, ''),
  };
}

function screenshotOf(screen: string, { screenshots }: Artifacts): string | undefined {
  const stemOf = (path: string) => path.slice(path.lastIndexOf('/') + 1, -'.png'.length);
  const loosely = (name: string) => withoutTime(name).toLowerCase();
  return (
    screenshots.find((path) => stemOf(path) === screen) ??
    screenshots.find((path) => loosely(stemOf(path)) === loosely(screen))
  );
}

/** Whether `text` has `name` as a whole: `Library.footer` names neither `Library` nor `Library.foot`. */
function names(text: string, name: string): boolean {
  const literal = escapeRegExp(name);
  const letter = '[\\p{L}\\p{N}]';
  return name !== '' && new RegExp(`(?<!${letter}[._-]?)${literal}(?![._-]?${letter})`, 'u').test(text);
}

export const liquidGlassConformance: RubricCheck = {
  name: 'liquid-glass-conformance',
  scope: 'liquid-glass',

  *run(artifacts) {
    const { liquidGlass, trees, legacyFrames } = artifacts;
    if (!liquidGlass) return;
    const frames = [
      ...trees.flatMap((tree) => [...annotatedFrames(tree)]),
      ...legacyFrames.map((frame) => withScreen(frame, trees)),
    ];
    for (const { path, screen, locator, effect } of frames) {
      const isExcepted = [locator, screen].some((name) => names(liquidGlass.exceptions, name));
      const frame = quote(locator, 80);
      yield {
        severity: isExcepted ? 'low' : 'medium',
        checkId: 'missing-glassEffect',
        locator,
        evidence_path: screenshotOf(screen, artifacts) ?? path,
        title: `The frame ${frame} uses ${EFFECT_NAMES[effect]} instead of Liquid Glass.`,
        description: [
          `The frame ${frame} is annotated with ${EFFECT_NAMES[effect]} as its background.`,
          'From iOS and macOS 26, a translucent surface should use Liquid Glass.',
          ...(isExcepted ? ['The project lists it as an exception.'] : []),
        ].join(' '),
        recommendation: `Replace the ${effect} of ${frame} with .glassEffect() or a solid fill.`,
      };
    }
  },
};
