import { createElement as h } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { newestWithin, REPLY } from '../prompting';
import { mountEditor, section } from './editor';
import { runScript } from './sandbox';

const CONTEXT = { 'glm-4-6': 8192, 'kayra-v1': 3072 };

const stories = new Map();
const calls = new Map();
const state = { story: undefined, sidebar: true, panelOpen: true, parts: undefined, allowedOutput: 2048 };
let hooks = {};
let stopScript: () => void;

const root = createRoot(document.getElementById('app'));
function draw(changes = {}) {
  Object.assign(state, changes);
  flushSync(() => root.render(h('div', {}, panel(), sidebar())));
}

function sidebar() {
  const box = (label, key) =>
    h(
      'div',
      {},
      h('div', {}, h('span', {}, label)),
      h('textarea', {
        'data-test': key,
        value: state.story[key],
        onChange({ target }) {
          state.story[key] = target.value;
          draw();
        },
      }),
    );
  const open = state.sidebar && state.story;
  return h(
    'div',
    { className: 'infobar' },
    open && h('div', {}, box('Memory', 'memory'), box("Author's Note", 'note')),
  );
}

function panel() {
  const part = ({ type, text, style, placeholder, onChange, callback }, key) => {
    if (type === 'button') return h('button', { key, type: 'button', onClick: () => callback() }, text);
    if (type === 'text') return h('div', { key, style }, text);
    return h('div', { key }, h('input', { style, placeholder, onChange: ({ target }) => onChange(target.value) }));
  };
  return state.panelOpen && state.parts && h('section', {}, state.parts.map(part));
}

function commit(sections) {
  state.story.history.push(state.story.sections);
  state.story.sections = sections;
}

const editor = mountEditor(document.querySelector('.conversation-main'), commit);

const post = (path, body, signal?) =>
  fetch(`https://text.novelai.net${path}`, { method: 'POST', body: JSON.stringify(body), signal });

const scriptApi = {
  storyId: () => state.story.id,
  scan: () => state.story.sections.map(({ id, text }, index) => ({ sectionId: id, index, section: { text } })),
  memory: () => state.story.memory,
  /** What the site tells a script of an older model is not known: `told` is a model's name, or null for an error. */
  parameters() {
    const { model, told = model } = state.story;
    if (!told) throw new Error('Unsupported model.');
    return { model: told };
  },
  maxTokens: (model) => CONTEXT[model],
  hook: (name, callback) => void Object.assign(hooks, { [name]: callback }),
  register: ([{ content }]) => draw({ parts: content }),
  /** As on the site, a part that is not mounted is not updated. */
  updateParts(updates) {
    const updated = (part) => ({ ...part, ...updates.find(({ id }) => id === part.id) });
    if (state.panelOpen) draw({ parts: state.parts.map(updated) });
  },
  allowedOutput: () => state.allowedOutput,
  cancel: (id) => calls.get(id)?.abort(),
  async generate(messages, parameters, _, behaviour, { id }) {
    if (behaviour !== 'background') throw new Error('The editor is locked.');
    calls.set(id, new AbortController());
    const response = await post('/oa/v1/chat/completions', { ...parameters, messages }, calls.get(id).signal);
    const [{ message, finish_reason }] = (await response.json()).choices;
    const token_ids = Array.from({ length: Math.ceil(message.content.length / 4) }, () => 1);
    state.allowedOutput -= token_ids.length;
    return { choices: [{ text: message.content, token_ids, finish_reason }] };
  },
};

/** The address changes first, and the editor keeps the last story until this one has loaded. */
async function route() {
  const id = new URLSearchParams(location.search).get('id');
  const { name, passages, companion, ...rest } = await (await fetch(`/stand-in/${id}`)).json();
  if (state.story) await new Promise((resolve) => setTimeout(resolve, 250));
  const sections = passages.map((text, index) => ({ id: rest.number * 1e6 + index, text }));
  if (!stories.has(id)) stories.set(id, { id, note: '', sections, history: [], ...rest });
  stopScript?.();
  hooks = {};
  draw({ story: stories.get(id), parts: undefined });
  document.title = `${name} - NovelAI`;
  editor.show(state.story.sections);
  if (companion) stopScript = runScript(companion, scriptApi);
}

const texts = () => state.story.sections.map(({ text }) => text);

async function buildContext(dryRun, after?) {
  const place = state.story.sections[after];
  const inline = place && {
    inlineGeneration: true,
    generationPosition: { sectionId: place.id, offset: place.text.length },
  };
  const { model, memory, note } = state.story;
  const run = (name, parameters) => model === 'glm-4-6' && hooks[name]?.({ model, dryRun, ...inline, ...parameters });
  const part = (content) => ({ active: content !== '', content });
  const parts = { memory: part(memory), authorsNote: part(note), systemPrompt: part('Write.'), lorebookEntries: [] };
  const changed = { ...parts, temporaryLorebookEntries: [], ...(await run('onBeforeContextBuild', parts)) };
  const fixed = [changed.memory, ...changed.temporaryLorebookEntries].filter(({ active }) => active);
  const head = fixed.map(({ content }) => content).join('\n');
  const prompt = [head, ...newestWithin(texts().slice(0, place && after + 1), CONTEXT[model] - head.length / 4)].join(
    '\n',
  );
  await run('onContextBuilt', { messages: [{ role: 'user', content: prompt }] });
  return prompt;
}

function append(text) {
  commit([...state.story.sections, section(text)]);
  editor.show(state.story.sections);
}

const routed = route();

window.standIn = {
  ...editor,
  draw,
  texts,
  ready: () => routed,
  allowance: () => state.allowedOutput,
  memory: () => state.story.memory,
  /** What the site's context viewer shows. */
  preview: () => buildContext(true),
  /** The prompt of a generation at the end of one paragraph. */
  generateAfter: (index) => buildContext(false, index),
  open(id) {
    history.pushState({}, '', `/stories?id=${id}`);
    return route();
  },
  async send(text) {
    const { model } = state.story;
    const glm = model === 'glm-4-6';
    append(text);
    if (glm) await hooks.onGenerationRequested?.({ scriptInitiated: false });
    const prompt = await buildContext(false);
    const ids = btoa('id'.repeat(prompt.length / 4));
    await (
      await (glm ? post('/oa/v1/completions', { model, prompt }) : post('/ai/generate', { model, input: ids }))
    ).text();
    append(REPLY);
    if (glm) await hooks.onGenerationEnd?.({});
    return prompt;
  },
  undo() {
    state.story.sections = state.story.history.pop();
    editor.show(state.story.sections);
    return hooks.onHistoryNavigated?.({ cause: 'undo' });
  },
  redesign() {
    draw({ panelOpen: false });
    document.querySelector('.conversation-main').className = 'reading-pane';
  },
};
