import { newestWithin, REPLY } from '../prompting';

const editor = document.getElementById('storySoFarEl');
const overview = document.getElementById('storyOverviewEl');
const saved = { story: '', overview: '' };

// Like CodeMirror, it draws only the lines in view, and no event tells of a change that the page makes.
Object.defineProperty(editor, 'value', {
  get: () => saved.story,
  set(story) {
    saved.story = story;
    editor.textContent = story.slice(-500);
  },
});

overview.addEventListener('input', () => {
  saved.overview = overview.value;
});

const paragraphs = () => saved.story.split('\n\n');

window.standIn = {
  paragraphs,
  overview: () => saved.overview,
  write(all) {
    editor.value = all.join('\n\n');
  },
  /** With no text, the paragraph goes. */
  rewrite(index, text) {
    this.write(paragraphs().toSpliced(index, 1, ...(text ? [text] : [])));
  },
  /** A change that the editor does not draw, as when it is far from the view. */
  rewriteUnseen(index, text) {
    saved.story = paragraphs().with(index, text).join('\n\n');
  },
  send(text) {
    const told = [...paragraphs(), text];
    editor.value = [...told, REPLY].join('\n\n');
    return [saved.overview, ...newestWithin(told, 6000 - saved.overview.length / 4)].join('\n');
  },
  redesign() {
    editor.id = 'taleEl';
  },
};

function sendFromThePage() {
  window.sent = window.standIn.send('And then?');
}

// As on many sites, the button leaves the caret where it is.
document.querySelector('button').onmousedown = (event) => event.preventDefault();
document.querySelector('button').onclick = sendFromThePage;
overview.onkeydown = ({ key, ctrlKey }) => void (key === 'Enter' && ctrlKey && sendFromThePage());
