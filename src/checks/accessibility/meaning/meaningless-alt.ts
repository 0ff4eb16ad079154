import { quote } from '../../../core/text.js';
import { isPerceived } from '../../../facts/fields.js';
import { nameOf } from '../../../facts/names.js';
import type { PageNode } from '../../../facts/page.js';
import { inputTypeOf, roleOf } from '../../../facts/roles.js';
import { FILLER_ALT } from '../../../facts/words/meaning.js';
import { controlAround } from '../../around.js';
import { defineCheck, fail } from '../../check.js';

const FILE_NAME = /^(\S+|.*[_\d]\S*)\.(a?png|jpe?g|gif|svg|webp|avif|bmp|tiff?|heic|ico)(\?\S*)?$/i;
const CAMERA_NAME = /^(img|dsc[nf]?|pxl|gopr|shutterstock|istock(photo)?|adobestock)[-_ ]?\d{3,}[\w-]*$/i;
const ONLY_DOTS = /^[.…_\-\s]+$/;
const MAX_FILLER_LENGTH = 30;

function faultOf(image: PageNode, name: string): string | undefined {
  const stem = image.attrs.src?.match(/([^/]+)\.\w+(?:[?#]|$)/)?.[1];
  if (FILE_NAME.test(name) || CAMERA_NAME.test(name) || (name === stem && /_|-\w*\d|-.*-/.test(name)))
    return 'a file name';
  if (name.length > MAX_FILLER_LENGTH) return undefined;
  return ONLY_DOTS.test(name) || FILLER_ALT.is(name.replace(/[-_ #]*\d+$/, '')) ? 'filler' : undefined;
}

export const meaninglessAlt = defineCheck({
  id: 'meaningless-alt',
  title: 'An image’s text alternative is a file name or filler',
  category: 'accessibility',
  severity: 'medium',
  wcag: ['1.1.1'],
  why: 'A screen reader says it in place of the image, and it tells nothing.',
  fix: 'Say in alt what the image shows or does. If it is only decoration, use alt="".',
  needs: ['page'],

  *run({ page }) {
    for (const image of page.elements) {
      const isButton = inputTypeOf(image) === 'image';
      if (!(isButton || roleOf(image) === 'img') || !isPerceived(image)) continue;
      const name = nameOf(image);
      const fault = name && faultOf(image, name);
      if (!fault) continue;
      const control = controlAround(image);
      // A control with a name of its own is spoken by that name alone.
      if (control && !nameOf(control).includes(name)) continue;
      yield fail(image, {
        summary: `Its text alternative, ${quote(name)}, is ${fault}.`,
        rule: control && nameOf(control) === name ? { severity: 'high' } : undefined,
      });
    }
  },
});
