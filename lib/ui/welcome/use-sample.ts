import { useEffect, useRef, useState } from 'preact/hooks';
import { ask } from '../../protocol/requests';
import { withSpeaker } from '../../story/passage';
import { countTokens } from '../../story/tokens';
import { useAttempt } from '../base/use-attempt';
import { tell, useWatch } from '../use-view';
import { SAMPLE_SETTINGS, SAMPLE_STORY } from './sample-story';

/** How many of the last paragraphs stand for what a site would still send. */
export const WINDOW_PARAGRAPHS = 2;
const TYPING_PAUSE_MS = 300;

const ORIGINAL = SAMPLE_STORY.passages.map(({ text }) => text);

/** The sample story as the writer changes it, kept in step with the library. One undo takes back one visit to a paragraph. */
export function useSample() {
  const [earlier, setEarlier] = useState<string[][]>([]);
  const [paragraphs, setParagraphs] = useState(ORIGINAL);
  const [story, setStory] = useState<string>();
  const typing = useRef(false);
  const { fault, attempt } = useAttempt();
  useWatch(story);

  useEffect(() => {
    const passages = paragraphs
      .map((text, index) => ({ ...SAMPLE_STORY.passages[index], text }))
      .filter(({ text }) => text.trim());
    const window = countTokens(passages.slice(-WINDOW_PARAGRAPHS).map(withSpeaker).join('\n\n')) + WINDOW_PARAGRAPHS;
    async function send() {
      const id = await ask('sample', { title: SAMPLE_STORY.title, passages, window });
      await tell('changeSettings', { story: id, set: SAMPLE_SETTINGS });
      setStory(id);
    }
    const timer = setTimeout(() => attempt(send), typing.current ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [paragraphs, attempt]);

  return {
    story,
    paragraphs,
    fault,
    canUndo: earlier.length > 0,
    edit(index: number, text: string) {
      if (!typing.current) setEarlier([...earlier, paragraphs]);
      typing.current = true;
      setParagraphs(paragraphs.with(index, text));
    },
    leave() {
      typing.current = false;
    },
    undo() {
      setParagraphs(earlier.at(-1) ?? ORIGINAL);
      setEarlier(earlier.slice(0, -1));
    },
  };
}
