import { InputError } from '../../../errors';
import { endsSentence } from '../../markers';
import { readManuscript } from '../manuscript';
import type { Saved } from '../saved';
import type { Zip } from '../zip';
import { type Attributes, elementsOf, walkMarkup } from './markup';
import { isApparatus, readXhtml } from './xhtml';

const CONTAINER = 'META-INF/container.xml';
const ENCRYPTION = 'META-INF/encryption.xml';
/** A page that the guide calls a contents or title page may hold a chapter too, if it has more sentences than this. */
const SENTENCES_OF_APPARATUS = 12;

/** An EPUB 2 or 3 book, in its reading order. */
export function readEpub(zip: Zip): Saved {
  const path = elementsOf(zip.text(CONTAINER), CONTAINER, 'rootfile')[0]?.['full-path'] ?? 'content.opf';
  const { title, pages, apparatus } = readPackage(zip.text(path), path);
  // Fonts are often scrambled in a book that is free to read.
  const locked = zip.has(ENCRYPTION) ? elementsOf(zip.text(ENCRYPTION), ENCRYPTION, 'CipherReference') : [];
  if (locked.some(({ URI }) => pages.has(resolve(URI, '')))) throw new InputError('file.protectedBook');

  const paths = [...pages];
  const lines = zip.texts(paths).flatMap((xhtml, index) => {
    const page = paths[index] ?? '';
    const found = readXhtml(xhtml, page);
    return apparatus.has(page) && found.filter(endsSentence).length <= SENTENCES_OF_APPARATUS ? [] : found;
  });
  return readManuscript(lines, title);
}

function readPackage(xml: string, path: string): { title?: string; pages: Set<string>; apparatus: Set<string> } {
  const items = new Map<string | undefined, Attributes>();
  const spine: Attributes[] = [];
  const apparatus = new Set<string>();
  let [title, inTitle] = ['', false];
  walkMarkup(xml, path, {
    open(name, attributes): undefined {
      inTitle = name === 'title' && title === '';
      if (name === 'item') items.set(attributes.id, attributes);
      if (name === 'itemref' && attributes.linear !== 'no') spine.push(attributes);
      if (name === 'reference' && isApparatus(attributes.type)) apparatus.add(resolve(attributes.href, path));
    },
    text(text) {
      if (inTitle) title += text;
    },
    close() {
      inTitle = false;
    },
  });
  const pages = spine
    .map(({ idref }) => items.get(idref) ?? {})
    .filter((item) => item.href && /html/.test(item['media-type'] ?? 'html') && !/\bnav\b/.test(item.properties ?? ''))
    .map(({ href }) => resolve(href, path));
  return { title: title.trim() || undefined, pages: new Set(pages), apparatus };
}

/** The path in the zip that a link in the file at `from` leads to. */
function resolve(href = '', from: string): string {
  try {
    return decodeURIComponent(new URL(href, `file:///${encodeURI(from)}`).pathname.slice(1));
  } catch {
    return href;
  }
}
