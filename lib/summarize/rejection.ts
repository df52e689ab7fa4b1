/** Why the checks kept nothing of a reply. The key is what gets stored. */
export const REJECTIONS = {
  empty: 'The model wrote no summary.',
  refusal: 'The model refused.',
  continuation: 'The model went on with the story.',
  loop: 'The model repeated itself.',
  language: 'The model wrote in another language.',
  invented: 'The model used names or numbers that the story lacks.',
  unrelated: 'What the model wrote has too little to do with the story.',
} as const;

export type Rejection = keyof typeof REJECTIONS;
