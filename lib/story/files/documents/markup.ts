import { Parser } from 'htmlparser2';
import { InputError } from '../../../errors';
import { checkCount } from '../../limits';
import { excerpt } from '../saved';

export type Attributes = Record<string, string | undefined>;

export interface Visitor {
  /** Returns 'skip' to pass over the element and all in it. Names come without their prefixes. */
  open(name: string, attributes: Attributes): 'skip' | undefined;
  text?(text: string): void;
  close?(name: string): void;
}

/** Walks a document's XML or XHTML without building a tree of it. `part` is its path in the zip. */
export function walkMarkup(markup: string, part: string, visitor: Visitor, syntax: 'xml' | 'html' = 'xml'): void {
  const local = (name: string) => name.slice(name.indexOf(':') + 1);
  let depth = 0;
  let skippedAt = Infinity;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        checkCount(++depth, 'markupNesting');
        if (depth < skippedAt && visitor.open(local(name), attributes) === 'skip') skippedAt = depth;
      },
      ontext(text) {
        if (depth < skippedAt) visitor.text?.(text);
      },
      onclosetag(name) {
        if (depth < skippedAt) visitor.close?.(local(name));
        if (depth-- === skippedAt) skippedAt = Infinity;
      },
    },
    { xmlMode: syntax === 'xml', recognizeSelfClosing: true },
  );
  parser.write(markup);
  if (syntax === 'xml' && depth > 0) throw new InputError('file.cutPart', { part: excerpt(part) });
  parser.end();
}

/** The attributes of each element of one name. */
export function elementsOf(markup: string, part: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  walkMarkup(markup, part, { open: (name, attributes) => void (name === wanted && found.push(attributes)) });
  return found;
}

/** A heading as Markdown writes it, which is how the rest of Erstwhile knows one. */
export const asHeading = (text: string, level: number) => `${'#'.repeat(Math.min(level, 6))} ${text.trim()}`;
