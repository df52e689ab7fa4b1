/** For a file picker. It stands apart so that a page can offer the choice without loading the readers. */
export const STORY_EXTENSIONS = ['.txt', '.md', '.jsonl', '.story', '.scenario', '.json', '.zip'] as const;
