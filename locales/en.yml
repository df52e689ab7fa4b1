name: Erstwhile
purpose: Gives AI writing sites a memory of the whole story, summarised on your own machine.

command:
  dashboard: Open the dashboard
  copyMemory: Copy the memory of the story on this page

common:
  cancel: Cancel
  close: Close
  copied: Copied
  save: Save
  add: Add
  edit: Edit
  remove: Remove
  "on": "On"
  "off": "Off"
  none: none

settings:
  noEffect: No effect on drafts
  reset: "Reset to {value}"
  resetNamed: "Reset {label}"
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
  promptShare:
    label: Share of the prompt
    hint: The most of the site’s prompt that the memory may take, in per cent.
  window:
    label: Window
    hint: Tokens of story that the site still sends word for word. With 0 it is measured from the site; a file then has none.
  recall:
    label: Recall
    hint: Bring back old passages that bear on the latest turn. When off, the timeline has the whole budget.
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
