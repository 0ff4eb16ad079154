// What `include` and `exclude` mean. docs/crawl.md has the table.
import { messageOf, UserError } from '../../core/errors.js';
import type { Settings } from '../../core/settings.js';
import { quote } from '../../core/text.js';
import { decoded } from '../../core/url.js';

const withoutOrigin = (pattern: string): string => decoded(pattern.replace(/^https?:\/\/[^/]*\/?/i, '/'));

function expressionOf(typed: string, flag: string): RegExp {
  if (typed.startsWith('^')) {
    try {
      return new RegExp(typed);
    } catch (error) {
      throw new UserError('invalid-pattern', {
        message: `${flag} ${quote(typed)} is not a regular expression.`,
        reason: messageOf(error),
        next: 'Mend it, or give a path such as "/blog/**".',
      });
    }
  }
  const pattern = withoutOrigin(typed);
  if (pattern === '/') return /^\/(index\.html?)?(\?|$)/;
  const isRooted = /^(\*\*)?\//.test(pattern);
  const source = (isRooted ? pattern.replace(/\/(\*\*+)?$/, '') : pattern.replace(/^\*+/, ''))
    .replace(/[\\^$.+?()[\]{}|]/g, '\\$&')
    .replace(/\/\*\*+(?=\/)|\*+/g, (stars) => (stars === '*' ? '[^/]*' : stars[0] === '/' ? '(/.*)?' : '.*'));
  // A path stands for all that lies under it, but `/blog` not for `/blogroll`.
  return new RegExp(isRooted ? `(^|#!?)${source}(\\.html?)?([/?#&]|$)` : source);
}

export interface Patterns {
  excludes(route: string): boolean;
  includes(route: string): boolean;
  /** Whether included pages lie under this one, as `/blog/2030/*` does under `/blog`. */
  leadsIn(route: string): boolean;
}

export function readPatterns({ include, exclude }: Pick<Settings, 'include' | 'exclude'>): Patterns {
  const wanted = include.map((pattern) => expressionOf(pattern, '--include'));
  const unwanted = exclude.map((pattern) => expressionOf(pattern, '--exclude'));
  const matches = (expressions: RegExp[], route: string) =>
    expressions.some((one) => one.test(decoded(route)));
  return {
    excludes: (route) => matches(unwanted, route),
    includes: (route) => wanted.length === 0 || matches(wanted, route),
    leadsIn(route) {
      const folder = `${decoded(route).replace(/(\/|\/index\.html?|\.html?)$/, '')}/`;
      return include.some((pattern) => withoutOrigin(pattern).replace(/^\^/, '').startsWith(folder));
    },
  };
}
