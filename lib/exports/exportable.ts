/** A story's memory, as every export takes it. */
export interface Exportable {
  title: string;
  /** The name that groups the entries, where the format has groups. */
  category: string;
  /** The timeline, in story order. */
  entries: readonly Entry[];
  notes: readonly string[];
  /** In story order. */
  plotPoints?: readonly string[];
  /** What is true now. A fact in the writer's words may have no subject. */
  facts?: readonly { subject: string; text: string }[];
}

export interface Entry {
  label: string;
  text: string;
  /** The word that calls it up on a site. Without one, it is always on. */
  key?: string;
}
