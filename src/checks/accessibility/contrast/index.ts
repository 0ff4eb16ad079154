import type { Check } from '../../check.js';
import { faintField } from './faint-field.js';
import { nativeContrast } from './native-contrast.js';
import { placeholderContrast } from './placeholder-contrast.js';
import { textContrast } from './text-contrast.js';

export const CONTRAST_CHECKS: Check[] = [textContrast, placeholderContrast, faintField, nativeContrast];
