// A finding's cause in words. The HTML report's page bundles this, so it uses nothing of Node.
import type { Cause } from '../core/cause.js';

export const NEW_BECAUSE = {
  spread: 'The baseline has it, but not in all of these places.',
  worse: 'The baseline has it, but rated lower.',
};

export const fileAndLineOf = ({ file, line }: Cause): string | undefined =>
  file && `${file}${line ? `:${line}` : ''}`;

function describeDeclaration(cause: Cause): string {
  const { declaration, selector, file, class: utility } = cause;
  if (utility) return `class ${utility} (${declaration})`;
  if (!selector) return `${declaration} (inline)`;
  const rule = `${selector} { ${declaration} }`;
  return file ? `${rule} in ${fileAndLineOf(cause)}` : rule;
}

/** Lines by their labels. */
export function describeCause(cause: Cause): Record<'cause' | 'component' | 'test id', string | undefined> {
  return {
    cause: cause.declaration && describeDeclaration(cause),
    component: [cause.component, cause.componentFile].filter(Boolean).join(' in '),
    'test id': cause.testId,
  };
}
