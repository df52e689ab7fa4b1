// Finds and replaces functions in a WebAssembly binary. Parsing all of llama.cpp to change a few would take a minute.

const CUSTOM = 0;
const CODE = 10;
const FUNCTION_NAMES = 1;

class Reader {
  at = 0;

  constructor(readonly bytes: Buffer) {}

  /** Seven bits to a byte, lowest first. */
  number(): number {
    let value = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
      byte = this.bytes.readUInt8(this.at++);
      value += (byte % 128) * scale;
    }
    return value;
  }

  sized(): Buffer {
    const size = this.number();
    this.at += size;
    return this.bytes.subarray(this.at - size, this.at);
  }

  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }

  sections(): { id: number; content: Buffer }[] {
    const found = [];
    while (this.at < this.bytes.length) found.push({ id: this.number(), content: this.sized() });
    return found;
  }
}

export const readNumber = (bytes: Buffer): number => new Reader(bytes).number();

const number = (value: number): number[] => (value < 128 ? [value] : [128 + (value % 128), ...number(value >> 7)]);
const sized = (bytes: Buffer) => [Buffer.from(number(bytes.length)), bytes];
const sectionsOf = (binary: Buffer) => new Reader(binary.subarray(8)).sections();

/** The bodies of a binary's own functions, in order, with the names that it keeps for debuggers. */
function bodiesOf(binary: Buffer): { name?: string; body: Buffer }[] {
  const sections = sectionsOf(binary);
  const readerOf = (section?: { content: Buffer }) => new Reader(section?.content ?? Buffer.of(0));
  const code = readerOf(sections.find(({ id }) => id === CODE));
  const bodies = code.list(() => code.sized());
  const custom = sections.filter(({ id }) => id === CUSTOM).map(readerOf);
  const debug = custom.find((section) => section.sized().toString() === 'name');
  const named = readerOf(debug?.sections().find(({ id }) => id === FUNCTION_NAMES));
  const names = new Map(named.list(() => [named.number(), named.sized().toString()] as const));
  // Imported functions are numbered first.
  const imported = Math.max(...names.keys()) + 1 - bodies.length;
  return bodies.map((body, index) => ({ name: names.get(imported + index), body }));
}

export function functionsOf(binary: Buffer): Map<string, Buffer> {
  return new Map(bodiesOf(binary).flatMap(({ name, body }) => (name ? [[name, body]] : [])));
}

/** Each new body must have its function's signature. */
export function withFunctions(binary: Buffer, replacements: ReadonlyMap<string, Buffer>): Buffer {
  const bodies = bodiesOf(binary);
  const missing = [...replacements.keys()].find((wanted) => !bodies.some(({ name }) => name === wanted));
  if (missing) throw new Error(`A package has changed: ${missing} is no longer in it.`);
  const code = Buffer.concat([
    Buffer.from(number(bodies.length)),
    ...bodies.flatMap(({ name = '', body }) => sized(replacements.get(name) ?? body)),
  ]);
  const sections = sectionsOf(binary).flatMap(({ id, content }) => [
    Buffer.of(id),
    ...sized(id === CODE ? code : content),
  ]);
  return Buffer.concat([binary.subarray(0, 8), ...sections]);
}
