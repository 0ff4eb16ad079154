import type { Check } from '../../check.js';
import { ambiguousLink } from './ambiguous-link.js';
import { conflictingLabels } from './conflicting-labels.js';
import { fakeHeading } from './fake-heading.js';
import { fakeList } from './fake-list.js';
import { generatedText } from './generated-text.js';
import { hiddenError } from './hidden-error.js';
import { linkWithoutAddress } from './link-without-address.js';
import { meaninglessAlt } from './meaningless-alt.js';
import { meaninglessTitle } from './meaningless-title.js';
import { justifiedText, longLines, tightLines } from './paragraphs.js';
import { placeholderLabel } from './placeholder-label.js';
import { readingOrder } from './reading-order.js';
import { repeatedLabel } from './repeated-label.js';
import { sensoryInstruction } from './sensory-instruction.js';
import { layoutTable, raggedTable, tableWithoutHeaders, tangledHeaders } from './tables.js';
import { tinyText } from './tiny-text.js';
import { unannouncedWindow } from './unannounced-window.js';
import { uncaptionedMedia } from './uncaptioned-media.js';
import { unclearError } from './unclear-error.js';
import { unmarkedLink } from './unmarked-link.js';
import { unnamedGroup } from './unnamed-group.js';
import { untiedError } from './untied-error.js';
import { untiedHint } from './untied-hint.js';
import { untiedLabel } from './untied-label.js';
import { wordlessIcon } from './wordless-icon.js';
import { wrongDirection } from './wrong-direction.js';
import { wrongLanguage } from './wrong-language.js';

export const MEANING_CHECKS: Check[] = [
  ambiguousLink,
  conflictingLabels,
  fakeHeading,
  fakeList,
  generatedText,
  hiddenError,
  linkWithoutAddress,
  meaninglessAlt,
  meaninglessTitle,
  longLines,
  justifiedText,
  tightLines,
  placeholderLabel,
  readingOrder,
  repeatedLabel,
  sensoryInstruction,
  tableWithoutHeaders,
  raggedTable,
  layoutTable,
  tangledHeaders,
  tinyText,
  unannouncedWindow,
  uncaptionedMedia,
  unclearError,
  unmarkedLink,
  unnamedGroup,
  untiedError,
  untiedHint,
  untiedLabel,
  wordlessIcon,
  wrongDirection,
  wrongLanguage,
];
