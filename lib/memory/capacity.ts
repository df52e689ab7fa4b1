/** What a site has room for, in tokens as `countTokens` estimates them. */
export interface Capacity {
  /** The site's whole prompt, less the reply. */
  promptTokens: number;
  /** What is left of that for the story and our memory together. When unsure, a site says less. */
  storyTokens: number;
  /** What is left on a usual turn, if `storyTokens` allows for a rarer, fuller one. */
  usualTokens?: number;
  /** What the site's template adds to each passage. */
  passageOverhead?: number;
  /** The most that the place where memory goes can hold. */
  fieldTokens?: number;
  /** The site can put text a given number of passages from the end. */
  placesAtDepth?: boolean;
  /** The site can leave covered passages out of its prompt. */
  omits?: boolean;
}
