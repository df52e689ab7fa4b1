/** A story's memory, as every export takes it. */
export interface Exportable {
  title: string;
  /** The name that groups the entries, where the format has groups. */
  category: string;
  /** The timeline, in story order. */
  entries: readonly Entry[];
  notes: readonly string[];
}

export interface Entry {
  label: string;
  text: string;
}
