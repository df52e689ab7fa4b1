import { basename } from 'node:path';
import { render } from '../lib/memory/render';
import { embedInNode } from './embedder';
import './locale';
import { InputError } from '../lib/errors';
import { addStoryFile } from '../lib/library/imports';
import { Library } from '../lib/library/library';
import { tidyUp } from '../lib/library/shared-summaries';
import { storeInMemory } from '../lib/store/in-memory';
import { readStory } from '../lib/story/files';
import { checkStorySize } from '../lib/story/limits';
import { readArguments, USAGE } from './memory/arguments';
import { readBytes } from './memory/read-bytes';
import { callsMade, connect, summarise } from './memory/server-run';
import { StoreFile } from './memory/store-file';
import { printable, progress, say } from './memory/terminal';

async function main(): Promise<string> {
  const options = readArguments(process.argv.slice(2));
  if (!options) return USAGE;
  const file = readStory(basename(options.file), readBytes(options.file, checkStorySize), options.pick);

  const turns = options.queries.filter((query) => query !== undefined);
  const store = storeInMemory();
  const storeFile = options.store === undefined ? undefined : await StoreFile.open(options.store, store);
  const server = options.server && (await connect(options.server));
  const library = await Library.start(store, {
    openModel: async () => server?.open() ?? Promise.reject(new Error('There is no server.')),
    // A long story takes minutes to embed, which is worth it only for a turn that was asked about.
    embed: turns.length > 0 ? embedInNode : undefined,
    tests: options.readingTest,
    // A model that the extension chose, and that its backup file names, is not this run's to call.
    overrule: { model: server?.id ?? '' },
  });

  library.scheduler.pause(true);
  const story = await addStoryFile(library, file.source, file, options.settings);
  library.watchers.set(process, story);
  if (!story.settings.enabled) say('Memory is switched off for this story. Pass --set enabled=true to switch it on.');
  if (server) await summarise(library, story, storeFile);
  library.scheduler.stop();
  if (storeFile) {
    await tidyUp(library, story);
    await storeFile.save();
  }

  await story.recaller.ready(turns, progress('Reading the story for recall by meaning'));
  const memories = options.queries.map((query) => render(story.compose(query)).text);
  if (!options.json) return printable(memories.join('\n\n----\n\n'));
  const timeline = (story.settings.enabled ? story.plan.timeline : []).map(({ from, to, layer, kind, text }) => ({
    from: from + 1,
    to,
    layer,
    kind,
    text,
  }));
  const facts = (story.settings.enabled ? story.plan.ledger.lines : []).map(({ text, passages }) => ({
    text,
    passages: passages.map((passage) => passage + 1),
  }));
  return JSON.stringify({ memories, passages: story.state.passages.length, timeline, facts, calls: callsMade() });
}

// A reader such as `head` may leave early.
process.stdout.on('error', () => process.exit(0));

// npm runs its scripts in the project's folder, and the paths were typed in another.
if (process.env.npm_lifecycle_event === 'memory') process.chdir(process.env.INIT_CWD ?? '.');

try {
  const output = await main();
  // Calls that were given up on must not keep the process waiting.
  process.stdout.write(`${output}\n`, () => process.exit(0));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  say(error.message);
  process.exit(2);
}
