name: Erstwhile
language: en-GB
purpose: Gives AI writing sites a memory of the whole story, written by a model that you choose.

command:
  dashboard: Open the dashboard
  copyMemory: Copy the memory of the story on this page
  remember: Remember the selected text as a fact

common:
  cancel: Cancel
  close: Close
  copied: Copied
  save: Save
  add: Add
  edit: Edit
  remove: Remove
  editNamed: "Edit {name}"
  removeNamed: "Remove {name}"
  "on": "On"
  "off": "Off"
  none: none
  resume: Resume
  tryAgain: Try Again
  showMore: Show More
  cannotShow: "Part of this page could not be shown: {cause}"

count:
  passages:
    1: $1 passage
    n: $1 passages
  turns:
    1: $1 turn
    n: $1 turns
  tokens:
    1: $1 token
    n: $1 tokens
  stories:
    1: $1 story
    n: $1 stories
  summaries:
    1: $1 summary
    n: $1 summaries
  edits:
    1: $1 edit
    n: $1 edits
  mentions:
    1: $1 mention
    n: $1 mentions
  notes:
    1: $1 note
    n: $1 notes
  entries:
    1: $1 entry
    n: $1 entries

nav:
  story: Story
  library: Library
  models: Models
  defaults: Defaults
  timeline: Timeline
  notes: Notes
  facts: Facts
  cast: Cast
  receipt: Receipt
  settings: Settings
  maintenance: Maintenance

welcome:
  title: A memory of the whole story.
  lede: Writing sites forget whatever no longer fits their prompt. Erstwhile keeps track of the older part, and hands it back with every turn. It has started already, but to know how things stand it needs a model.
  try:
    title: See it remember
    text: Change anything in this role-play and its memory follows. Undo, and the old memory comes back.
  model:
    title: Give it a model
    text: Without one, memory is a weak stand-in, picked from the story’s own sentences. It misses most of what matters later, and can repeat what is no longer true. A model keeps track of what has changed, once it has shown in a reading test that it can tell who did what.
  write:
    title: Write where you always do
    text: Open a story on any of these. There is nothing to click.
  elsewhere: On any other page, click Erstwhile in the toolbar and allow that site.
  undo: Undo
  window: From here, the site still sends it word for word
  memory: Its memory
  from: "from {tokens} of story"
  exampleTurn: Where is the brass key?
  byDrafts: Made without a model, from the story’s own sentences.
  byModel: "Written by {model}, wherever a line is not marked as a draft."
  changes:
    title: What a memory has to keep up with
    about: This answer key comes with the sample. No model of yours wrote it. Choose one below, and see how much of it the memory gets.
    was: "Was:"
    now: "Now:"

offer:
  current: Use this chat’s model for its memory?
  site: Use the site’s model for its memory?
  any: Give this story a model?
  atHand: "{name} is already on this machine, and can write the memory here."
  download: "{name} can run on your GPU, so the story stays on this machine."
  server: A hosted provider or a server of your own can write the memory.
  use: Use This Model
  others: Others
  decline: Not Now

popup:
  dashboard: Dashboard
  thisPage: This page
  noTab: No tab is open.
  allSettings: All Settings
  copied: Memory copied. Press Escape, then paste it where you like.

site:
  title: This site
  unconfirmed: Not yet confirmed
  unconfirmedText: We have tried this site only on a stand-in for it.
  noStory: No story on this page. Open one, and its memory appears here.
  closed: Erstwhile cannot run on this page. Open a story on a writing site.
  notAllowed: Nothing runs on this site until you allow it.
  waiting: This site is allowed. Its story appears here after your next turn, or you can point at it.
  allow: Allow This Site
  allowAbout: For a chat page that calls its model from the browser, or a writing app that you host.
  allowKnown: "This is another address of {site}. Allow it, then reload the page."
  point: Point at the Story
  pointAbout: For any other page. You click the story, then a memory field if there is one.
  disallow: Stop Running Here
  field: "Write memory into {field}"
  companionTitle: Companion script
  companion: Download the Companion
  companionAbout: With our companion script, Erstwhile reads the whole story and saves nothing in it. In NovelAI, press Alt+X, import the file, then keep its Erstwhile panel open below the editor.

remember:
  menu: Remember This
  selection: Remember Selection
  button: Remember this (Erstwhile)
  prompt: "What should Erstwhile remember? Cut this down to the fact, in {most} characters at most."
  keep: Remember
  help: Keeps the text as a fact in Erstwhile’s memory of this chat.
  argument: the fact
  added: Kept as a fact.
  known: That is already a fact of this story.
  undo: Undo
  undone: The fact was removed.

pointer:
  story: Click the story. ↑ takes in more of the page and ↓ less.
  field: Now click the box where this site keeps its memory or notes.
  notAField: Memory needs a plain text box of several lines, outside the story. Click one.
  none: There Is None

status:
  reloadPage: Erstwhile has been updated. Reload this page to give it memory again.
  "off": Memory is off for this story.
  cannotRead: The story on this page cannot be read. The site may have changed.
  missedTurn: Your last turn went out without memory. If that happens again, the site may have changed.
  cannotDeliver: The memory did not reach the site. The site may have changed.
  noMemoryField: The site’s memory field is not on the page. Open the panel that holds it.
  fieldTooSmall: The site’s field is too small for the memory. Lower the budget.
  needsFieldConsent: "May Erstwhile write the memory into this site’s {field} field?"
  copyOnly: The memory is ready to copy into your prompt.
  diskFull: The disk is full. Memory works, but nothing new can be saved.
  allInWindow: The whole story still fits in the prompt, so no memory is needed yet.
  drafts: With no model, the story is remembered in its own sentences, which miss most of what has changed.
  siteModelAway: The site’s model is out of reach until the site is connected and you have taken a turn. Drafts stand in.
  needsModelConsent: The site’s model waits for your consent. Drafts stand in.
  testing: "{model} is taking the reading test."
  failedTest: "{model} failed the reading test, with {right} of {asked} right, so memory stays in the story’s own sentences."
  engineFault: "{detail} Drafts stand in meanwhile."
  downloading: "{model} is downloading. Drafts stand in until it is here."
  paused: Summarising is paused. Drafts cover the rest.
  resting: Summarising rests while the site writes.
  summarising: Writing summaries. Drafts stand in until they are ready.
  summarisingNoDrafts: Writing summaries. Those already written are sent meanwhile.
  gaveUp: "{detail} Erstwhile has stopped trying, and drafts stand in."
  needsAgreement: "This story has about {tokens} tokens of work waiting for a paid model, which starts when you say so."
  capped: "Paid models have used today’s cap of {cap} tokens, so summarising waits until tomorrow. Drafts cover the rest."
  upToDate: The memory of this story is up to date.
  outdated: The memory is up to date with the story, but not with your settings.

badge:
  "off": Memory is off for this story
  cannot_read: The story on this page cannot be read
  cannot_deliver: The memory did not reach the site
  needs_field_consent: Memory waits for your consent
  copy_only: The memory is ready to copy
  disk_full: The disk is full
  all_in_window: The whole story still fits in the prompt
  drafts: Remembering with drafts
  asks_for_model: This story has outgrown its prompt. Give it a model
  site_model_away: The site’s model is out of reach
  needs_model_consent: The site’s model waits for your consent
  testing: The model is taking the reading test
  failed_test: The model failed the reading test
  engine_fault: The model is not answering
  paused: Summarising is paused
  resting: Resting while the site writes
  summarising: Summarising
  needs_agreement: A paid model waits for your word
  capped: Today’s cap on tokens is reached
  up_to_date: Memory is up to date

step:
  allow: Allow
  fieldAbout: The site saves that field. Only our own marked block is touched, and it is taken out when you switch memory off.
  freeSpace: Free Some Space
  chooseModel: Choose a Model
  openModels: Open Models
  goAhead: Go Ahead
  changeCap: Change the Cap

work:
  title: Summaries written
  count: "{done} of {total}"
  left: "about {time} left"
  read: "About {tokens} tokens read in {time}"
  pause: Pause

notice:
  trimmed: "The start of the story is gone from the site ({passages}). We took it as trimmed, and kept its memory."
  deleted: "The start of the story is gone from the site ({passages}). We took it as deleted, and dropped its memory."
  reverse:
    trimmed: I Deleted It
    deleted: I Trimmed It
  matched: "Recognised by its text as “{title}”."
  otherStory: It Is Another Story
  whichStory: Which story is this?
  newStory: A new story
  bothOn: The site’s own Summarize is on too, so the model is told the past twice. Switch one of them off.
  siteSummary: The site’s own Summarize left a summary in this chat.
  importSummary: Import Its Summary
  importSummaryTitle: Import this summary?
  importSummaryText: It becomes your own edit of the part that it covers.
  partial: The site shows only the newest part of this story. Export it as a .story file and import that once, to remember the rest.
  importOlder: Import the Story File
  localServer: "This page talks to {url}, which could write the summaries too."
  useServer: Use This Server
  dropped: "The top layer is full, and has let go of the story’s start ({passages}). To keep it, set the top layer to merge."
  changed:
    1: The text behind one summary has changed. It is flagged in the timeline.
    n: The text behind $1 summaries has changed. They are flagged in the timeline.
  rejected:
    1: One summary failed the checks, so its draft stands. The timeline says why.
    n: $1 summaries failed the checks, so their drafts stand. The timeline says why.
  notRewritten:
    1: The model refused or failed to rewrite one summary, so its earlier text stands.
    n: The model refused or failed to rewrite $1 summaries, so their earlier text stands.
  private: This is a private window. Nothing is kept once it closes.
  outdated:
    1: One summary was written with another model or other settings. It is still sent; Rebuild Outdated, under Maintenance, writes it again.
    n: $1 summaries were written with another model or other settings. They are still sent; Rebuild Outdated, under Maintenance, writes them again.
  overBudget:
    1: One of your notes or edits does not fit in the budget, and is not sent whole. Shorten it, or raise the budget.
    n: $1 of your notes and edits do not fit in the budget, and are not sent whole. Shorten them, or raise the budget.
  dismiss: Dismiss
  more:
    1: One more notice
    n: $1 more notices
  dismissed:
    1: One dismissed notice
    n: $1 dismissed notices

story:
  switch: Memory for this story
  untitled: Untitled
  coverage: Coverage
  tokensOf: "{used} of {budget} tokens"
  passage: "Passage {first}"
  passageRange: "Passages {first}–{last}"
  support: The passage that best supports the sentence. Judge for yourself whether it does.
  copyMemory: Copy Memory
  supportReport: Copy Support Report

leftOut:
  title: Left Out of Memory
  about: Status panels, lists of choices, thinking, markup and out-of-character text are not remembered. If any of it is story after all, bring it back.
  summary:
    1: 1 part left out of memory
    n: $1 parts left out of memory
  allBack: Brought back into memory
  bringBack: Bring Back
  leaveOut: Leave Out Again
  isBack: Brought back
  newPattern: Also leave out
  patternHelp: "Words with ... for whatever lies between, such as [SECRET: ...], or a /regular expression/. It applies to this story only."
  addPattern: Add Pattern
  matches:
    0: Found in no passage
    1: Found in 1 passage
    n: Found in $1 passages
  passages:
    1: 1 passage has something left out
    n: $1 passages have something left out
  none: Nothing has been left out of this story.
  reason:
    thinking: Thinking
    markup: Markup
    status: Status panel or header
    choices: Choices
    outOfCharacter: Out of character
    site: Left out by your settings on the site
    pattern: Your pattern

paint:
  waitingNote: Waiting notes
  scene: Last scene
  verbatim: Word for word
  draft: Draft
  model: Summarised
  layer1: Layer 1
  layer2: Layer 2
  layer3: Layer 3+
  edited: Your edit
  changed: Changed
  failed: Failed
  dropped: Dropped
  trimmed: Trimmed
  timeline: Timeline
  facts: Facts
  laterFacts: Later facts
  note: Pinned notes
  plotPoint: Plot points
  recall: Recall

part:
  scene: Last scene
  timeline: Timeline
  facts: Facts
  laterFacts: Later fact
  note: Pinned note
  waitingNote: Waiting note
  plotPoint: Plot point
  recall: Recalled

receipt:
  title: Last sent
  next: Next turn
  none: Nothing has been sent yet. What your next turn is given will appear here.
  empty: There is nothing to remember yet.
  exact: The exact text
  delivered: Reached the site
  notSeen: Not seen to arrive
  tryTurn: Try a next turn, to see what it recalls

models:
  looking: Seeing what this machine can run…
  gpu: "Models run in the browser on your GPU ({gpu}). Each downloads once, then works offline."
  noGpu: This browser has no GPU that can hold a capable model, so there is nothing to download. Use the model that your chat already has, or connect a provider or a server.
  draftsOnly: Drafts only
  draftsAbout: No model. The story’s own sentences stand in.
  unscored: We have not scored this model’s memory ourselves. It takes the reading test after the download, and may fail it.
  catalogueUnscored: We have not scored the memory of these Qwen3 models ourselves. Each takes the reading test after its download, and may fail it.
  chats: The model that your chat already uses
  chatsAbout: In SillyTavern, KoboldAI Lite, mikupad or a chat page that you allow. When a story outgrows its prompt, click Erstwhile in the toolbar. There is no key to copy.
  siteOwn: The site’s own model
  onTrial: On trial
  waiting: "{working} goes on writing until {next} has passed the reading test."
  keep: "Keep {working}"
  recommended: Recommended
  chosen: Chosen
  use: Use
  useNamed: "Use {name}"
  own: "“{title}” has a model setting of its own, so the choice below does not apply to it."
  follow: Use the Choice Below
  more: Get a model
  download: "Download {size}"
  downloading: "{received} of {size}"
  paused: "Stopped at {received} of {size}"
  copying: "Copying, {received} of {size}"
  onDisk: "{size} on disk"
  delete: Delete
  deleteTitle: "Delete {name}?"
  deleteText: "This frees {size}. The summaries that it wrote are kept."
  file: From a file
  fileAside: A GGUF on your disk
  chooseFile: Choose a GGUF File
  runtime:
    webllm: WebLLM
    wllama: wllama

hub:
  title: From Hugging Face
  aside: Any GGUF, by name
  name: Model name or link
  find: Find
  best: The best fit

server:
  title: A server
  aside: Ollama, llama.cpp and others
  address: Server address
  key: Key, if it needs one
  consent: "{host} is not on this machine. I agree to send it the text of my stories."
  connect: Connect
  look: Look on This Machine
  withKey: "{url}, with a key"
  remote: Off this machine
  models: "Models at {url}"
  paid: Counts as paid
  search: "Search {count} models"
  noMatch: No model has that in its name.
  refresh: Refresh
  change: Change…
  changeNamed: "Change the settings of {name}"
  newKey: New key, or nothing to keep the old one
  context: Context size, in tokens
  asListed: As the server says
  free: This server charges me nothing, so do not count or cap its tokens.

provider:
  title: A hosted provider
  aside: With an API key
  which: Provider
  key: API key
  getKey: "Get a key from {name}"
  consent: "I agree to send the text of my stories to {recipient}, which may charge for it."
  connected: "{name} has accepted the key. Choose one of its models in the list above."

spending:
  title: Paid models
  about: A model counts as paid unless it is known to run on this machine. It works only on stories that you have open, and asks before a large catch-up.
  today: "Today: {capped} of {cap} tokens"
  todayWithAgreed: "Today: {capped} of {cap} tokens, and {used} with the catch-ups that you agreed to"
  total: "Since {since}: {read} tokens read and {written} written."
  change: Change the Cap…
  cap: Daily cap
  tokens: Tokens a day, beyond the catch-ups that you agree to
  reached: The cap is reached. Paid models wait until tomorrow, or until you raise it.

siteModel:
  title: The site’s own models
  about: "The site’s own, through {provider}"
  use: Use…
  question: "Send this story to {provider}?"
  current: "The model that this chat uses, through {provider}"
  who: "{name} would read the whole story, so its text goes to {provider}. The site’s settings stay as they are."
  testTokens: Reading test
  backlogTokens: Catching up
  hundredTurnTokens: Each 100 turns after
  tokens: "about {tokens} tokens"
  charge: Your provider may charge for them.
  agree: Agree
  withdraw: Withdraw Consent

reading:
  title: Reading test
  untested: This model writes nothing until it has passed the reading test.
  take: Take the Test
  passed: "{model} passed the reading test, with {right} of {asked} right. It can still err, so each sentence links to its passage."
  usedAnyway: "{model} failed the reading test, with {right} of {asked} right. It writes the summaries because you said so, and they may be false."
  mistake: "It answered “{answer}”. The answer is {expected}."
  advice: Choose a stronger model, such as a larger one on a server.
  stronger: Choose a Stronger Model
  useAnyway: Use It Anyway
  stop: Stop Using It
  retake: Retake the Test
  gaveUp: "{detail} Erstwhile has stopped trying."

benchmark:
  title: Engine benchmark
  about: Times each downloaded model on every engine that can run it here.
  needsModel: Download a model, and you can time it here on each engine.
  run: Run Benchmark
  running: Running…
  reads: Tokens read a second
  writes: Written a second
  span: Seconds a span
  gpu: "{runtime} on the GPU"
  cpu: "{runtime} on the CPU"

library:
  origin:
    file: From a file
    sample: Sample
  noOther: There is no other story in the library.
  importConfirm: Import
  import: Import a File
  importAbout: A story as .txt, .md, .docx or .epub, a chat or story saved by another app, a lorebook, or an Erstwhile backup.
  importing: "Importing {name}…"
  search: Find a story by title or site
  imported: "Imported {stories} and {summaries}."
  empty: No stories yet. Each story that you open on a writing site, or import, will appear here.
  open: Open now
  exportAll: Back Up All
  chooseTitle: Choose a story
  chooseText: "{name} holds several. Import it again for another."
  chooseSearch: Find a story by its title or opening
  rename: Rename
  renameNamed: "Rename {title}"
  renameTitle: "Rename “{title}”"
  name: Name
  nameAbout: Only Erstwhile uses this name. Leave it empty to follow the site or file again.
  forget: Forget
  forgetNamed: "Forget {title}"
  forgetTitle: "Forget “{title}”?"
  forgetText: Its text, summaries, backups and your edits are removed from this machine for good. The story on the site is not touched.
  forgetOpen: It is open in a tab now, where its memory will be switched off.

export:
  action: Export…
  confirm: Export
  named: "Export {title}"
  title: "Export “{title}”"
  backup: Erstwhile backup, with your edits and settings
  markdown: Markdown
  lorebook: NovelAI lorebook
  worldInfo: SillyTavern World Info
  storyCards: AI Dungeon story cards
  format: Format

dashboard:
  pages: Dashboard
  sections: This story
  fullTab: Open in a tab
  noStory: No story on this page. Open one on a writing site, or choose one from the library.
  forgotten: That story is no longer in the library.
  openLibrary: Open the Library
  map: Story map
  defaultsAbout: These hold for every story, unless it has a setting of its own.
  settingsAbout: Changes here are for this story alone. The rest follows your defaults.
  follow: Back to the story in this tab

timeline:
  empty: Nothing has left the window yet. Summaries appear here as the story outgrows it.
  search: Search the story and its summaries
  noHits: Nothing matches.
  moreHits: Only the first matches are shown. Type more to narrow them.
  inSummary: In a summary
  show: Show in Timeline
  read: Read
  hits: Search results
  chapter: "Chapter {first}"
  chapters: "Chapters {first}–{last}"
  layer: "Layer {layer}"
  outdated: Outdated
  pending: Waiting for the model
  source: The text
  editAbout: Your words are kept through merges, rebuilds and forks, and never written over.
  summary: Summary
  regenerate: Regenerate
  uncondense: Uncondense
  revert: Revert Edit
  revertTitle: Take back your edit?
  revertText: "What stood before it comes back. You can recover these words under Maintenance:"
  versions: Versions
  version: "{model}, {time}"
  useVersion: Use This Version
  changedEdit: The text behind your edit has changed. Your words are still sent.
  changedChapter: "This chapter has changed, so a draft is sent. Its old summary was:"
  keepEdit: Keep My Edit
  keepOld: Keep the Old Summary
  corrections: Your edits, sent beside the timeline
  window: "{place}, word for word"
  uncondensed: "{place}: uncondensed by you, so left unmerged."
  recondense: Let It Merge Again

rejection:
  empty: The model wrote nothing usable, so the draft stands.
  refusal: The model refused, so the draft stands.
  continuation: The model went on with the story, so the draft stands.
  loop: The model repeated itself, so the draft stands.
  language: The model wrote in another language, so the draft stands.
  invented: The model used names or numbers that the story lacks, so the draft stands.
  unrelated: The model wrote about something else, so the draft stands.

condense:
  action: Condense…
  title: Condense a range
  confirm: Condense
  from: From
  to: To
  tokens: Token limit
  prompt: Your own prompt, if you like
  backwards: The range ends before it starts.

past:
  putAway:
    1: One hidden message at the start is remembered, as put away to save room.
    n: $1 hidden messages at the start are remembered, as put away to save room.
  remembered:
    1: One hidden message is remembered.
    n: $1 hidden messages are remembered.
  leftOut:
    1: One hidden message is left out of memory.
    n: $1 hidden messages are left out of memory.
  remember: Remember All Hidden
  leaveOut: Leave Them Out
  forked: "Branched from “{title}”, and took {taken}."
  forkedOff: "Memory is off because it is off in “{title}”, which this branched from."
  marks:
    1: one of your notes and edits
    n: $1 of your notes and edits
  settings:
    1: one setting
    n: $1 settings
  passages: "its past ({passages})"
  later:
    1: One note or edit from after the branch was left behind. Maintenance can bring it back.
    n: $1 notes and edits from after the branch were left behind. Maintenance can bring them back.
  turnOn: Turn On Here
  continued: "Continues from “{title}”."
  undo: Undo Continue From

continue:
  action: Continue From…
  title: Continue from another story
  about: That story becomes this one’s past, with its summaries and your edits. This one keeps its own settings, and you can undo it.
  story: The earlier story
  confirm: Continue
  choose: Choose a story first.

rolling:
  title: Rolling summary
  restore: Restore Previous
  sources: Where it came from
  discard: Discard

picture:
  title: How the layers fill
  after: "After {turns}"
  slider: Turns played
  each: "{count} × {turns}"
  holds: "Full, they hold {turns} in about {tokens}."
  overBudget: "That is more than the budget of {budget}, so summaries will be shortened to fit."
  merges:
    1: By now the top layer has merged within itself once.
    n: By now the top layer has merged within itself $1 times.
  drops:
    1: By now the top layer has dropped one snippet.
    n: By now the top layer has dropped $1 snippets.

history:
  title: Removed and replaced
  about: What you removed or reworded, and what lost to a later change when a backup came in. None of it is sent.
  empty: Nothing yet.
  recover: Recover
  recoverNamed: "Recover {name}"
  replaced: "Replaced {time}"
  removed: "Removed {time}"
  kind:
    edits: Edit of a summary
    ranges: Condensed range
    notes: Note
    plotPoints: Plot point
    dismissedPoints: Plot point taken off the list
    cast: Cast
    facts: Fact
    blocked: Line never to be sent
    patterns: Pattern of text to leave out
    broughtBack: Text brought back into the story

notes:
  title: Pinned notes
  about: Always sent, whatever the turn.
  new: New note
  note: Note
  pin: Pin
  editTitle: Edit this note
  removeTitle: Remove this note?
  triggers: Send only when these words come up (optional, with commas between)
  addWaiting: Add Waiting Note
  waiting: Waiting notes
  waitingAbout: Sent when one of their words comes up in your turn or the last four passages.
  noWaiting: None yet. Give a note some words to wait for, or import your lore.
  search: Search the waiting notes
  waitsFor: "Waits for: {triggers}"
  always: Any turn with room for it
  noTriggers: No words to wait for
  "off": "Off"
  switchOn: Switch On
  switchOff: Switch Off
  messageGone: "Not sent: its message has changed"
  long: "Long: may be cut or left out"
  import: Import Notes
  importAbout: A SillyTavern World Info book, a NovelAI lorebook, AI Dungeon story cards, or a SillyTavern chat with qvink's summaries.
  imports: Imports
  importedFrom: "{notes} from {name}"
  undoImport: Undo Import
  undoTitle: Undo this import?
  undoText: This removes {notes} from {name}. Those that you have edited stay, and you can import it again.
  points: Plot points
  pointsAbout: Turning points, newest first. Yours always stay. Those that a model finds take the slots that are left, and a new one pushes out the oldest.
  noPoints: None yet. A model finds them as it summarises, or you can mark your own.
  newPoint: New plot point
  atPassage: At passage
  mark: Mark as Plot Point
  found: Found by the model
  yours: Marked by you
  stranded: Not sent, because its passage has changed. If it still holds, mark it again.

importNotes:
  title: Import as waiting notes?
  into: Into this story
  lore: "{name} has {entries}. Each becomes a note that waits for its keys. Disabled entries come in switched off."
  seen: A note is left out of a turn when the site is seen to send the same words. Erstwhile can see that in SillyTavern, in AI Dungeon's cards, on pages that build their own prompt, and in NovelAI with the companion script.
  unseen: It cannot see JanitorAI's lore, or NovelAI's without the companion. If this book is in use there, switch it off, or its entries go twice. After you change the book, import it again.
  nameFor: Name for {macro}
  asInStory: As in the story
  offer: This chat has {summaries} from qvink's Message Summarize that Erstwhile does not have.
  bring: Import as Notes
  summaries: "{summaries} from qvink's Message Summarize. Each waits for its names and rare words, once its message has left the prompt, and stops if that message is edited or deleted. Long-term ones are sent on any turn with room."
  unchecked: Erstwhile has not checked them against the story. One that qvink puts in the prompt itself is not sent twice.
  doneTitle: Imported
  added:
    0: No notes were added.
    1: 1 note was added.
    n: $1 notes were added.
  "off":
    1: 1 is switched off, since it was disabled or has no plain words to wait for.
    n: $1 are switched off, since they were disabled or have no plain words to wait for.
  known:
    1: 1 had been imported before.
    n: $1 had been imported before.
  unplaced:
    1: 1 was left out, since this story does not have its message.
    n: $1 were left out, since this story does not have their messages.
  undoAbout: You can read, edit or undo an import under Notes.

facts:
  about: How things stand now, newest first. Yours, and those that you pin, are sent ahead of the rest.
  search: Search the facts
  show: Show
  found:
    0: No fact matches.
    1: 1 fact
    n: $1 facts
  noneOfKind: There are none at present.
  "off": Facts are off for this story, so only your own are kept. A model would read the story once more to find them.
  turnOn: Keep Track of Facts
  noModel: Facts need a model to find them. Meanwhile you can add your own.
  chooseModel: Choose a model
  reading: The story is being read. Facts appear as they are found, and later ones may replace them.
  allInWindow: None yet. Facts appear here as the story outgrows its prompt.
  noneFound: The model has found no facts in this story.
  notRead: None yet. They appear here once the model has read the story.
  older:
    1: Show 1 older fact
    n: Show older facts ($1)
  was: "Was: {text}"
  earlier:
    1: 1 earlier
    n: $1 earlier
  original: "The model wrote: {text}"
  add: Add a Fact
  subject: Who or what
  statement: What is so
  kindLabel: Kind
  anyKind: Not set
  ownAbout: Your words are sent as they are, and no later fact replaces them.
  pin: "Pin {name}"
  unpin: "Unpin {name}"
  correct: "Correct {name}"
  correctTitle: Correct this fact
  revert: Undo
  revertNamed: "Undo the correction {name}"
  strike: "Strike {name}"
  unstrike: "Bring back {name}"
  removeTitle: Remove this fact?
  removeText: You can recover it under Maintenance.
  hit: Fact
  showHit: Show in Facts
  filter:
    all: All
    person: People
    place: Places
    thing: Things
    promise: Promises
    secret: Secrets
    rule: Rules
    yours: Yours
  kind:
    person: Person
    place: Place
    thing: Thing
    promise: Open promise
    secret: Secret
    rule: Rule
    time: Time
  state:
    added: Added by you
    corrected: Corrected
    pinned: Pinned
    struck: Struck

blocked:
  action: Not True…
  actionNamed: "Not True… {name}"
  question: Not true, and never send this
  which: Which of these is not true?
  about: It is left out of the timeline, the facts and recall, even when worded a little differently. You can undo this.
  confirm: Never Send
  title: Never sent
  listAbout: You said that these are not true. If the story later makes one true, that is remembered.
  sinceTag: Not sent again
  undo: Undo
  undoNamed: "Undo never sending {name}"

cast:
  about: Who is who. With a model, they are the people whom the facts are about. Names and aliases go to the summariser. A note, or a new name, is also sent with your pinned notes.
  empty: No one yet. Names appear here as the story uses them.
  add: Add Someone
  name: Name
  aliases: Aliases, with commas between
  note: Note
  also: "also {aliases}"
  removeTitle: "Take {name} off the cast list?"
  removeText: You can add the name again later.

maintenance:
  rebuild: Rebuild
  rebuildAbout: Have the model write summaries again, after a backup. Your edits stay, and the old summaries are sent until the new are ready.
  rebuildNeedsModel: Drafts are always current, so there is nothing to rebuild until a model writes the summaries.
  rebuildOutdated: Rebuild Outdated…
  rebuildAll: Rebuild All…
  rebuildTitle: Rebuild this story’s memory?
  preview:
    reuse: Summaries reused
    redo: Summaries written again
    edits: Your edits, kept
    tokens: Tokens to read, about
  backups: Backups
  noBackups: None yet. One is made before each rebuild or reset.
  reason:
    rebuild: Before a rebuild
    reset: Before a reset
    restore: Before a restore
  restore: Restore
  restoreTitle: Restore this backup?
  restoreText: The summaries, settings, edits and notes go back to how they were then. The memory as it is now is backed up first, so you can undo this.
  reset: Reset tracking
  resetAbout: Makes the present text the starting point. Flagged changes are accepted, and the memory of trimmed text is let go. A backup is made first.
  resetAction: Reset Tracking…
  resetConfirm: Reset
  support: Support report
  supportAbout: For a bug report. It holds no story text, titles or keys.

settings:
  changed: "{count} changed"
  noEffect: No effect on drafts
  limited:
    share: Here the memory gets {tokens}, which is its share of the site’s prompt. To give it more, raise Share of the prompt.
    field: Here the memory gets {tokens}, which is all that the site’s field holds.
    story: Here the memory gets {tokens}, which is half of the room that the site’s prompt leaves for the story.
  reset: "Reset {label} to {value}"
  builtIn: the built-in prompt
  yourDefault: your default
  group:
    basics: Basics
    chapters: Chapters
    layers: Layers and plot points
    rolling: Rolling
    style: Style
    prompts: Prompts

option:
  auto: Auto
  chapters: Chapters
  layers: Layers
  rolling: Rolling
  regenerate: Regenerate
  ask: Ask me
  merge: Merge within it
  drop: Drop the oldest
  detect: Remember a hidden start
  remember: Remember all
  ignore: Leave all out
  third: Third person
  first: First person
  second: Second person
  balanced: Balanced
  brief: Brief
  full: Full

setting:
  enabled:
    label: Memory
    hint: Whether the site is handed a memory with each turn.
  method:
    label: Method
    hint: How the story is cut into spans and merged. Auto suits most stories.
  model:
    label: Model
    hint: Writes the summaries once it has passed the reading test. With none, memory is made of drafts.
  budget:
    label: Budget
    hint: The most tokens that the memory may take.
  budgetGrows:
    label: Grow with the prompt
    hint: Where the site's prompt is large, let the budget grow to a fifth of it, up to 8,000 tokens. It is on until you set a budget.
  promptShare:
    label: Share of the prompt
    hint: The most of the site’s prompt that the memory may take, in per cent.
  window:
    label: Window
    hint: Tokens of story that the site still sends word for word. With 0 it is measured from the site; a file then has none.
  recall:
    label: Recall
    hint: Bring back old passages that bear on the latest turn. When off, the timeline has the whole budget.
  recallByMeaning:
    label: Recall by meaning
    hint: Also find what is said in other words, in English stories. A small model reads each story once, on this device.
  hiddenMessages:
    label: Hidden messages
    hint: Four or more hidden at the start of a chat are taken as put away to save room, and remembered. Others are left out.
  facts:
    label: Facts
    hint: Keep track of how things stand, such as who has what and which promises are open. Unless you set it, it is on under Auto and off under the other methods.
  keepCovered:
    label: Keep covered passages
    hint: Let the site go on sending passages that a summary already covers.
  chapterBreak:
    label: Break token
    hint: The line that ends a chapter. Spacing does not matter, and headings count too.
  sceneBreaks:
    label: Scene breaks count
    hint: In a story that has headings, whether a break token between them also ends a chapter.
  chapterBuffer:
    label: Recent story buffer
    hint: The newest chapters, left word for word. With 0, each is summarised as it ends.
  threshold:
    label: Condense at
    hint: How full the budget gets before older chapters are condensed, in per cent.
  keepDetailed:
    label: Detailed chapters to keep
    hint: The newest chapter summaries, which are not condensed.
  groupSize:
    label: Group size
    hint: Chapters condensed into one summary.
  summaryTokens:
    label: Chapter summary length
    hint: Tokens for each chapter.
  changedChapters:
    label: Changed chapters
    hint: Regenerate a changed chapter’s summary, or flag it for you to choose. A draft is sent meanwhile.
  trimAnchor:
    label: Trim anchor
    hint: The number of the first chapter still in the story, after earlier ones were cut. With 0 it is detected.
  backups:
    label: Backups to keep
    hint: One is made before each rebuild or reset.
  lorebookCategory:
    label: Lorebook category
    hint: Where summaries are filed in an exported NovelAI lorebook.
  verbatimTurns:
    label: Verbatim turns
    hint: The newest turns, left word for word.
  turnFactor:
    label: Turn factor
    hint: Turns summarised into one snippet.
  snippetsPerLayer:
    label: Snippets per layer
    hint: How many a layer holds before it overflows.
  layerFactor:
    label: Layer factor
    hint: Snippets merged into one of the next layer.
  maxLayers:
    label: Layers
    hint: How many layers there can be.
  topLayer:
    label: When the top layer is full
    hint: Merging keeps the whole story. Dropping forgets its beginning, and the map shows how much.
  snippetTokens:
    label: Snippet length
    hint: Tokens for each snippet.
  plotPointSlots:
    label: Plot point slots
    hint: One number for each plot point, newest first. A point goes before that many of the newest turns, as in 1,1,2,5.
  rollingBuffer:
    label: Buffer length
    hint: Tokens of story read for each update.
  rollingTokens:
    label: Output length
    hint: Tokens for the rolling summary.
  rollingPaused:
    label: Pause updates
    hint: Leave the summary as it is. Drafts cover what arrives meanwhile.
  narration:
    label: Narration
    hint: The voice that summaries are written in.
  protagonist:
    label: Protagonist
    hint: The name of whoever the story calls “I” or “you”.
  lengthPreference:
    label: Length preference
    hint: How much of its room a summary should use.
  temperature:
    label: Temperature
    hint: Lower keeps the model closer to the text.
  repetitionPenalty:
    label: Repetition penalty
    hint: Raise it if the model repeats itself. 1 is none.
  editingPass:
    label: Editing pass
    hint: Have the model go over each summary again. It takes about twice as long.
  spanPrompt:
    label: Span prompt
    hint: Asks for the summary of a chapter or a run of turns.
  mergePrompt:
    label: Merge prompt
    hint: Asks for one summary of several.
  rollingPrompt:
    label: Rolling prompt
    hint: Asks for the rolling summary to be brought up to date.
  editingPrompt:
    label: Editing prompt
    hint: Asks for the editing pass.

# What went wrong, by the code of a `CodedError`. Each names the cause, and the next step if there is one.
error:
  notes:
    tooMany: At most {most} notes can be imported at once.
    needsName: This book uses {macro}, and the story does not say who that is. Give the name.
    noWord: "“{trigger}” has no word in it to wait for."
    noTriggers: Edit it first, and give it some words to wait for.
    noSummaries: This chat has no summaries from qvink's Message Summarize.
    noEntries: This book has no entry with any text.
    noStory: Notes belong to a story. Open or import one first.
    noPage: The chat did not answer. Reload its tab, and try again.
  remember:
    noStory: Erstwhile has no story open on this page, so nothing was kept.
    "off": Memory is off for this story, so nothing was kept. Switch it on in Erstwhile’s popup.
    nothing: There are no words to remember. Select or type some first.
    tooLong: "That is too long for a fact. Choose {most} characters at most."
    tooMany: "This story has {most} facts of yours. Remove some, or add this one, under Facts in the dashboard."
  pattern:
    tooLong: "A pattern has at most {most} characters."
    tooMany: "A story has at most {most} patterns. Remove one first."
    tooComplex: That pattern repeats too much to run quickly. Use * or + in place of large counts.
    matchesAll: That pattern would match any text. Give it some words or marks to look for.
    unsupported: A pattern cannot look ahead or refer back to a group, since that could take for ever.
    invalid: That is not a valid regular expression.
  server:
    badAddress: That is not a server address. One looks like http://localhost:11434/v1.
    secretInAddress: Leave the password or key out of the server address, and give it as the key.
    badKey: The key holds a character that no key has. Copy it again.
    badContext: "The context size is a whole number of tokens, from {least} up."
    needsConsent: "{host} is not this machine. Agree to send your stories there first."
    notAllowed: "Erstwhile was not allowed to send stories to {host}. Save or connect it again under Models, and allow it."
    notConnected: "{host} is not connected, so nothing is sent to it. Connect it under Models, or choose another model."
    noneFound: No server answered at the usual ports of llama.cpp, Ollama, KoboldCpp or LM Studio. Start one, or type its address.
    noModel: "{host} has no chat model. Load one there first."
    unreachable: "{host} cannot be reached. Check that it is running at that address."
    offline: "{host} cannot be reached. Check your connection."
    silent: "{host} said nothing for {seconds} seconds. Restart it, or choose a smaller model."
    stalled: "{host} kept the line open but wrote nothing for {seconds} seconds. Try later, or choose another model."
    brokeOff: "{host} broke off its reply. Try again."
    notAnApi: "{host} does not answer as an OpenAI API does. Check the address, which usually ends in /v1."
    unexpected: "The model could not be used: {cause}"
    swapped: "{host} now runs another model."
    needsKey: "{host} needs a key ({reason}). Give it its API key."
    keyRefused: "{host} refused the key ({reason}). Change the key."
    noCredit: "{host} wants payment ({reason}). Add credit to your account there."
    forbidden: "{host} refused the request ({reason}). Check what your key may use, or choose another model."
    originRefused: "{host} refused the request ({reason}). If it is Ollama, set OLLAMA_ORIGINS to chrome-extension://*,moz-extension://* and restart it."
    rateLimited: "{host} has had too many requests ({reason}). Wait a while, or check your quota."
    tooLong: "{host} cannot take this much text at once ({reason}). Raise its context size."
    notFound: "{host} has no such model or address ({reason}). Check the address, which usually ends in /v1, and the model’s name."
    busy: "{host} is busy or down ({reason}). Try later, or choose another model."
    failed: "{host} failed ({reason}). Check its log."
    providerFailed: "{host} failed ({reason}). Try later, or choose another model."

  siteModel:
    unreachable: "{site} could not reach its model. Check the site’s connection."
    unauthorised: "{site} was refused by its model’s provider. Check the key or the subscription on the site."
    noCredit: "The provider of {site}’s model wants payment. Add credit to your account there."
    moderated: "The provider of {site}’s model turned this text away."
    rateLimited: "{site} has asked us to wait. Summarising goes on by itself."
    serverError: "{site} got an error from its model. Check the site’s connection."
    tooLong: "{site} cannot give its model this much text at once. Raise its context size."
    closed: "The page of {site} was closed. Open the story there to go on."
    silent: "The model of {site} gave no answer for {minutes} minutes. Check the site’s connection."
    outOfReach: The site’s model is out of reach. Open the story on its site to go on.
    changed: The site has just changed its model or provider. Read the new offer first.

  download:
    noRoom: There is not enough room on the disk. Free some space, then try again.
    needsLogin: "{host} refused the download ({status}). If it needs a login, download it and add the file."
    refused: "{host} refused the download ({status}). Try again later."
    cutOff: The download was cut off. Check your connection, then resume it.
    damaged: The download arrived damaged, and was thrown away. Download it again.
    notSaved: "The model could not be saved ({reason}). Check the disk, then resume."
    stopped: The browser stopped the download. Resume it.
    changed: "{model} has changed since this version of Erstwhile was made. Update the extension."
    tooLarge: "{model} is too large to run in this browser. Choose a smaller file, or run it on a server."
    gpuFull: "Your GPU has no room for {model}, which needs about {gigabytes} GB, so nothing was downloaded. Close other programs that use the GPU, or choose a smaller model."

  modelFile:
    notGguf: "{name} is not a GGUF model."
    onePart: "{name} is one part of a model. Add a model that is in one file, or name it on Hugging Face."
    notCopied: "{name} could not be copied. Try adding it again."
    notWhole: "{name} was not copied whole. Add the file again."

  hub:
    badName: Give a model as owner/name, such as Qwen/Qwen3-4B-GGUF, or paste its link.
    unreachable: "{host} cannot be reached. Check your connection, and try again."
    noModel: "{host} has no public model called {repo}. If it needs a login, download it and add the file."
    noList: "{host} gave no list of files ({status}). Try again later."
    noGguf: "{repo} has no GGUF file. Look for a copy whose name ends in -GGUF."
    noMatch: "{repo} has no GGUF file that matches {wanted}."
    gone: "{model} is no longer at {host}. Choose another model."

  # A model that runs in the browser. A `cause` ends the sentence `failed`.
  engine:
    downloading: "{model} is still downloading."
    notDownloaded: "{model} is not downloaded. Download it, or choose another model."
    tooLong: "{model} cannot read this much text at once."
    noWay: "{model} needs a GPU, which this browser does not offer it. Choose another model or a server."
    failed: "{runtime} on the {device} failed: {cause}."
    gaveUp: "{failure} Choose another model or a server."
    tookOver: "{failure} {runtime} on the {device} has taken over."
    replaced: Another form of the model has taken over, and takes its own reading test first.
    cause:
      reported: "{words}"
      nonsense: it wrote nonsense in its self-check
      hung: it hung
      lacksFile: "its download lacks {url}"
      unloaded: it was unloaded
      lost: the GPU was lost
      noGpu: the browser gave it no GPU
      notPackaged: its code is not in this build
      oldBrowser: "this browser is too old: it needs Chrome 137 or Firefox 153"
      badFile: "the file is damaged, of an unknown kind or too large for memory {complaint}"

  reading:
    unmarked: "{model} gave empty or cut-off answers, so its reading test could not be marked. Switch its thinking off or raise its context size, then try again."

  spending:
    badCap: The daily cap is a whole number of tokens.

  story:
    gone: That story is no longer in the library.
    backupGone: That backup is no longer kept.
    nothingToContinue: That story has no text to continue from.
    alreadyHolds: This story already holds most of that one.
    unrelatedFile: That file has no text in common with the open story. Export the story again.
    siteNamesStories: This site names its stories. Use Continue From instead.
    otherSite: That story is from another site. Use Continue From instead.
    noneInTab: There is no story in that tab.
    noSiteSummary: The site has no summary of its own for this story.
    modelNotOffered: The site does not offer that model now. Open the story there first.
    notAFile: That is not a file.

  extension:
    restarting: The extension was restarting. Try again.
    hostClosed: the browser closed it, perhaps for lack of memory

  file:
    empty: The file is empty.
    binary: "The file is binary, or in a format that Erstwhile does not read. It reads {extensions}."
    formatted: This is a formatted document that Erstwhile does not read. Save it as .docx or .txt first.
    noStory: The file has no story in it.
    unknownJson: This JSON is not a story saved by an app that Erstwhile knows.
    notJson: The file is not valid JSON. It may be cut short or damaged.
    lineNotJson: "Line {line} is not valid JSON. It may be cut short or damaged."
    partNotJson: "The file’s “{part}” is not valid JSON. It may be cut short or damaged."
    wrongField: "The file is damaged, or in a form that Erstwhile does not know: “{field}” is missing or of the wrong kind."
    lineWrongField: "Line {line} is not a message that Erstwhile can read: “{field}” is missing or of the wrong kind."
    partWrongField: "The file’s “{part}” is damaged, or in a form that Erstwhile does not know: “{field}” is missing or of the wrong kind."
    brokenBranch: The chat is damaged, since a message follows itself or one that is missing.
    notZip: "The file is named {extension} but is not a zip, as such files are. It may be cut short, or locked with a password."
    badZip: The zip is damaged, cut short or locked with a password.
    unknownZip: This zip holds no document or export that Erstwhile knows. Unpack it, and import the story’s own file.
    missingPart: "The file’s “{part}” is missing."
    cutPart: "The file’s “{part}” is cut short."
    protectedBook: This book is copy-protected, so its text cannot be read.
    novelAiPacking: The NovelAI document is damaged, since it cannot be unpacked.
    novelAiPlace: The NovelAI document is damaged, since a new paragraph has no place in it.
    novelAiEdit: The NovelAI document is damaged, since an edit does not match its paragraph.
    isLorebook: This is a NovelAI lorebook, not a story.
    isWorldInfo: This is a SillyTavern World Info book, not a story.
    isCard: This is a character card, not a story.
    isStoryCards: This is a set of AI Dungeon story cards, not a story.
    isBackupPart: This is one part of an AI Dungeon backup. Import the whole .zip.
    notLore: This is not a SillyTavern World Info book, a NovelAI lorebook or a set of AI Dungeon story cards.
    oneOnly: The file holds several stories. Export the one that you want by itself.
    several: "The file holds {count} stories. Choose one with --pick and its number or title: {list}"
    noSuchStory: "No one story in the file is “{pick}”. It holds: {list}"

  limit:
    size: "The file is larger than the limit of {limit} MB for a story."
    unpacked: "Unpacked, the zip is larger than the limit of {limit} MB for a story."
    passages: "The story has more than the limit of {limit} passages."
    lines: "The story has more than the limit of {limit} lines."
    zipEntries: "The zip has more than the limit of {limit} files."
    nesting: "The file is nested more than {limit} levels deep."
    markupNesting: "The document’s markup is nested more than {limit} levels deep."

  command:
    unknownOption: "There is no option {option}. {usage}"
    needsValue: "{option} needs a value."
    takesNoValue: "{option} takes no value."
    noFile: "No story file was given. {usage}"
    twoFiles: "Give one story file, not both {file} and {another}."
    modelNeedsServer: --model needs --server.
    badPair: '--set takes KEY=VALUE, such as budget=1000, not "{pair}".'
    badReadingTest: readingTest must be true or false.
    cannotRead: "Cannot read {path}: {cause}."
    cannotWrite: "Cannot write {path}: {cause}."
    folder: "{path} is a folder, not a file."
    device: "{path} is a device, not a file."

  disk:
    full: The disk is full. Free some space, then try again.
    unsaved: The disk is full, so this is in use but not saved. Free some space and it will be.
    fullForBackup: The disk is too full for this backup. Nothing was imported.

  store:
    newer: Your stories were saved by a newer Erstwhile. Update it to open them.

  backup:
    tooLarge: The file is larger than the limit of {limit} MB for a backup.
    libraryTooLarge: The file is larger than the limit of {limit} MB for a backup. Export the stories one at a time.
    foreign: "{name} is not an Erstwhile backup file. It was left as it is."
    cutShort: "{name} is damaged: it is cut short, or is not valid JSON. It was left as it is."
    damaged: "{name} is damaged at {place}. It was left as it is."
    newer: "{name} was written by a newer Erstwhile (format {version}; this one reads up to {known}). It was left as it is."
    notText: "{name} is not UTF-8 text. It was left as it is."

  mark:
    summaryGone: That summary is no longer in the timeline, because the story has changed.
    passageGone: That passage is no longer in the story.
    gone: That is no longer in this story's memory.
    outOfRange: The story has passages 1 to {last}, so that range is not in it.
    ownEdit: This summary is your own edit. Revert it first.
    tokenLimit: The token limit must be a whole number from {min} to {max}.
    notCondensed: This summary was not condensed from others.
    nothingEarlier: There is no earlier summary to restore.
    notesTooLong: Pinned notes may take half the budget, which is {tokens} tokens. Shorten one, or raise it.
    empty: The text is empty.
    tooLong: The text is longer than {limit} characters.
    editedElsewhere: "While you were typing, this summary was edited elsewhere to read: “{text}” Save again to put yours over it."
    noneTicked: Tick what is not true.
    nothingToCopy: There is nothing to copy yet.

  setting:
    unknown: There is no setting called "{name}".
    toggle: "{name} must be true or false."
    wholeNumber: "{name} must be a whole number from {min} to {max}."
    number: "{name} must be a number from {min} to {max}."
    choice: "{name} must be one of {options}."
    text: "{name} must be 1 to {max} characters."
    optionalText: "{name} must be at most {max} characters."
    slots: "{name} must be up to 20 whole numbers from 0 to 1000, such as 1,1,2,5."
