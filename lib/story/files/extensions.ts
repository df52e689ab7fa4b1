/** For a file picker. It stands apart so that a page can offer the choice without loading the readers. */
export const STORY_EXTENSIONS = [
  '.txt',
  '.md',
  '.docx',
  '.epub',
  '.jsonl',
  '.json',
  '.story',
  '.scenario',
  '.kaistory',
  '.zip',
] as const;
