import { checkCount } from '../../limits';
import { readManuscript } from '../manuscript';
import type { Saved } from '../saved';
import type { Zip } from '../zip';
import { type Attributes, asHeading, walkMarkup } from './markup';

/** Text that was deleted or moved away, former formatting, readings over Japanese, and a second copy for old Words. */
const NOT_TEXT = new Set(['del', 'moveFrom', 'pPrChange', 'rPrChange', 'rt', 'Fallback', 'tabs']);
const CHARACTERS = new Map(Object.entries({ tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' }));
const HIDING = new Set(['vanish', 'strike', 'dstrike']);
const STYLES = 'word/styles.xml';

interface Style {
  /** Word keeps the names of its own styles in English, whatever their ids are. */
  name?: string;
  basedOn?: string;
  level?: number;
}

interface Paragraph {
  text: string;
  style?: string;
  level?: number;
  /** A tracked change has deleted its end, which joins it to the next. */
  runsOn?: boolean;
}

const settingOf = (attributes: Attributes) => attributes['w:val'];

/** A Word document, as it reads with every tracked change accepted. Comments, notes and headers are other parts. */
export function readDocx(zip: Zip, path: string): Saved {
  const styles = zip.has(STYLES) ? readStyles(zip.text(STYLES)) : new Map<string, Style>();
  let title: string | undefined;
  const lines = readParagraphs(zip.text(path), path).flatMap(({ text, style = '', level }) => {
    const { name = style, level: styled, basedOn = '' } = styles.get(style) ?? {};
    if (!text.trim() || /^(?:toc|table of|author$|subtitle$)/i.test(name)) return [];
    if (/^title$/i.test(name) && title === undefined) {
      title = text;
      return [];
    }
    // Some writers head each chapter with the title's style.
    const numbered = /^heading ?(\d)$/i.exec(name)?.[1] ?? (/^title$/i.test(name) ? 1 : undefined);
    const heading = level ?? styled ?? styles.get(basedOn)?.level ?? Number(numbered);
    return heading <= 9 ? asHeading(text, heading) : text.split('\n');
  });
  return readManuscript(lines, title);
}

function readStyles(xml: string): Map<string, Style> {
  const styles = new Map<string, Style>();
  let style: Style = {};
  walkMarkup(xml, STYLES, {
    open(name, attributes): undefined {
      if (name === 'style') {
        style = {};
        styles.set(attributes['w:styleId'] ?? '', style);
      } else if (name === 'name' || name === 'basedOn') style[name] = settingOf(attributes);
      else if (name === 'outlineLvl') style.level = Number(settingOf(attributes)) + 1;
    },
  });
  return styles;
}

function readParagraphs(xml: string, path: string): Paragraph[] {
  const done: Paragraph[] = [];
  // A text box has paragraphs of its own, inside another.
  const open: Paragraph[] = [];
  let [inText, inProperties, hidden, carried] = [false, false, false, ''];
  const add = (text = '') => {
    const paragraph = open.at(-1);
    if (paragraph && !hidden) paragraph.text += text;
  };
  walkMarkup(xml, path, {
    open(name, attributes) {
      const paragraph = open.at(-1) ?? { text: '' };
      if (name === 'del' && inProperties) paragraph.runsOn = true;
      if (NOT_TEXT.has(name)) return 'skip';
      if (name === 'p') open.push({ text: '' });
      else if (name === 'pPr') inProperties = true;
      else if (name === 'pStyle') paragraph.style = settingOf(attributes);
      else if (name === 'outlineLvl') paragraph.level = Number(settingOf(attributes)) + 1;
      else if (name === 'r') hidden = false;
      else if (name === 't') inText = true;
      else if (HIDING.has(name)) hidden ||= !/^(?:0|false|off)$/.test(settingOf(attributes) ?? '');
      else add(CHARACTERS.get(name));
    },
    text: (text) => inText && add(text),
    close(name) {
      if (name === 't') inText = false;
      else if (name === 'pPr') inProperties = false;
      const paragraph = name === 'p' ? open.pop() : undefined;
      if (!paragraph) return;
      carried += paragraph.text;
      if (paragraph.runsOn) return;
      checkCount(done.push({ ...paragraph, text: carried }), 'lines');
      carried = '';
    },
  });
  return [...done, { text: carried }];
}
