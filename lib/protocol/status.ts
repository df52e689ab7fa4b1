import type { EngineFault } from '../engines/engine';

/** The one thing most worth saying about a story. The pages word it from the locale files. */
export type Status =
  | { code: 'off' }
  /** The site has changed. The next step is Copy Memory or a support report. */
  | { code: 'cannot-read'; detail: string }
  | { code: 'cannot-deliver'; detail: string }
  /** Memory would go into one of the site's own fields, and the writer has not yet agreed. */
  | { code: 'needs-field-consent'; field: string }
  /** The page has nowhere to put memory: the writer copies it. */
  | { code: 'copy-only' }
  /** Memory works, but nothing new can be saved. */
  | { code: 'disk-full' }
  /** The site still sends the whole story word for word. */
  | { code: 'all-in-window' }
  /** No model is chosen: memory is the story's own sentences. */
  | { code: 'drafts' }
  /** The site's own model is chosen, and the writer has not agreed to this provider. */
  | { code: 'needs-model-consent' }
  /** The site's own model is chosen, and the page has no way to it just now. */
  | { code: 'site-model-away' }
  | { code: 'testing'; model: string; asked: number; total: number }
  | { code: 'failed-test'; model: string; right: number; asked: number }
  /** `retryAt` is when it is next tried, in milliseconds since 1970. */
  | { code: 'engine-fault'; fault: EngineFault; detail: string; retryAt: number; gaveUp: boolean }
  /** A paid model waits for `agreeToSpend`. */
  | { code: 'needs-agreement'; tokens: number }
  | { code: 'capped'; cap: number }
  | { code: 'paused' }
  /** Jobs wait while the site writes its reply. */
  | { code: 'resting' }
  | { code: 'summarising'; done: number; total: number }
  | { code: 'up-to-date' };

/** Something to tell the writer beside the status. */
export type Notice =
  /** Text is missing from the start. `reverseCut` makes the other assumption. */
  | { code: 'cut'; assumed: 'trimmed' | 'deleted'; passages: number }
  /** What was made of the site's hidden messages. The `hiddenMessages` setting says otherwise. */
  | { code: 'hidden'; remembered: number; leftOut: number }
  /** What it took from the story that it branched from. With `off`, that is why it is switched off. */
  | { code: 'forked'; from: string; marks: number; later: number; settings: number; past: number; off: boolean }
  /** The stories that are its past. `undoContinue` takes one away. */
  | { code: 'continued'; from: { story: string; title: string }[] }
  /** The story was recognised by its text. `correctMatch` says that it is another one. */
  | { code: 'matched'; title: string }
  /** The site's own summariser has left a summary, which `importSiteSummary` takes in, or is still switched on. */
  | { code: 'site-summary'; text: string; active: boolean }
  /** Messages have summaries of their own that are not among the notes. `summarisedMessages` fetches them. */
  | { code: 'message-summaries'; summaries: number }
  /** The site shows only the newest part. Importing its story file supplies the rest. */
  | { code: 'partial' }
  /** A capped top layer has let these passages go. */
  | { code: 'dropped'; passages: number }
  /** Summaries whose source has changed, waiting for the writer's word. */
  | { code: 'changed'; summaries: number }
  /** Summaries that were written with another model or other settings. */
  | { code: 'outdated'; summaries: number }
  /** The writer's notes and edits that are shortened or left out for want of room. */
  | { code: 'over-budget'; marks: number }
  /** Summaries that the checks rejected. Their drafts stand. */
  | { code: 'rejected'; summaries: number }
  /** Summaries that were to be written again, and were rejected. Their earlier text stands. */
  | { code: 'not-rewritten'; summaries: number }
  /** The page talks to a local server, which could write the summaries too. */
  | { code: 'local-server'; url: string }
  /** The model runs on another engine or device than the first choice. */
  | { code: 'fell-back'; detail: string }
  /** In a private window: nothing is kept once it closes. */
  | { code: 'private' };
