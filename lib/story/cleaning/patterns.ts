/** The writer's own patterns. They run on RE2, whose time grows only with the text, so none can hang the worker. */
import { RE2JS } from 're2js';
import { InputError } from '../../errors';
import { cutAt, type Piece, type Range } from './pieces';

export const PATTERN_LIMITS = { count: 20, length: 200 };
/** Counted repeats multiply a short pattern, and the time is the text's length times this. */
const MOST_STEPS = 400;
/** Each match may read the rest of the text again. */
const MOST_MATCHES = 200;

const GAP = /\s*(?:\.\.\.|…)\s*/;
const EXPRESSION = /^\/(.+)\/([a-z]*)$/s;

/** Either words with "..." for whatever lies between, or a /regular expression/. Throws if it is neither. */
export function compilePattern(pattern: string): RE2JS {
  if (pattern.length > PATTERN_LIMITS.length) throw new InputError('pattern.tooLong', { most: PATTERN_LIMITS.length });
  const compiled = compile(pattern.trim());
  if (compiled.programSize() > MOST_STEPS) throw new InputError('pattern.tooComplex');
  if (compiled.test('') || compiled.matches('Zq')) throw new InputError('pattern.matchesAll');
  return compiled;
}

function compile(pattern: string): RE2JS {
  const [, source, flags] = EXPRESSION.exec(pattern) ?? [];
  if (source === undefined) {
    const parts = pattern.split(GAP).map((part) => RE2JS.quote(part));
    // A gap at either end stops at the end of the line.
    const gapAfter = (at: number) => (parts[at] && parts[at + 1] ? '(?s:.*?)' : '.*');
    return RE2JS.compile(`(?i)${parts.reduce((all, part, at) => all + gapAfter(at - 1) + part)}`);
  }
  try {
    return RE2JS.compile(RE2JS.translateRegExp(new RegExp(source, flags)), RE2JS.LOOKBEHINDS);
  } catch {
    throw new InputError(/\(\?[=!]|\\[1-9k]/.test(source) ? 'pattern.unsupported' : 'pattern.invalid');
  }
}

/** A backup file may hold a pattern that was never checked. */
export function usablePatterns(patterns: readonly string[]): RE2JS[] {
  return patterns.slice(0, PATTERN_LIMITS.count).flatMap((pattern) => {
    try {
      return compilePattern(pattern);
    } catch {
      return [];
    }
  });
}

export function splitByPattern(text: string, pattern: RE2JS): Piece[] {
  if (!pattern.test(text)) return [{ text }];
  const ranges: Range[] = [];
  const matcher = pattern.matcher(text);
  for (let left = MOST_MATCHES; left > 0 && matcher.find(); left--) {
    if (matcher.end() > matcher.start()) ranges.push([matcher.start(), matcher.end()]);
  }
  return cutAt(text, ranges, 'pattern');
}
