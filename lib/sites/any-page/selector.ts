const NAMING = ['data-testid', 'name', 'aria-label', 'placeholder', 'role'];

/** Generated ids and class names change with each visit or each release of the site. */
const lasting = (name: string) => /^[a-z][a-z_-]*\d?$/i.test(name);

function waysToName(element: Element): string[] {
  const tag = CSS.escape(element.localName);
  const attributes = NAMING.flatMap((name) => {
    const value = element.getAttribute(name);
    return value ? `${tag}[${name}="${CSS.escape(value)}"]` : [];
  });
  const classes = [...element.classList].filter(lasting).map((name) => `${tag}.${name}`);
  return [...(lasting(element.id) ? [`#${element.id}`] : []), ...attributes, ...classes];
}

/** A selector for this element alone that is likely to find it again on the next visit. */
export function selectorOf(element: Element): string {
  const named = waysToName(element).find((selector) => document.querySelectorAll(selector).length === 1);
  const { parentElement: parent, localName } = element;
  if (named || !parent) return named ?? localName;
  const place = [...parent.children].filter((sibling) => sibling.localName === localName).indexOf(element) + 1;
  return `${selectorOf(parent)}>${CSS.escape(localName)}:nth-of-type(${place})`;
}
