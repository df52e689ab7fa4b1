import type { FromPage } from '../../protocol/page';
import type { Passage } from '../../story/passage';
import type { Reading } from '../adapter';
import { nextTask } from './next-task';
import { splicesBetween } from './splices';

type Item = FromPage | { type: 'reading'; reading: Reading };

const TASK_MS = 4;

/** Sends messages in order, and a story as what has changed in it, without ever holding up the page. */
export class Outbox {
  /** What the worker will hold once `ready` has gone. Nothing, if it has lost its copy. */
  private copy: readonly Passage[] | undefined;
  private lastHeading = '';
  private told: { version: number; reading?: Reading } = { version: 0 };
  private ready: FromPage[] = [];
  private waiting: Item[] = [];
  private resting = false;

  /** `post` says whether the message was taken. */
  constructor(
    private readonly post: (message: FromPage) => boolean,
    private readonly onUnheard: () => void,
  ) {}

  add(item: Item): void {
    if (item.type === 'reading' && this.waiting.at(-1)?.type === 'reading') this.waiting.pop();
    this.waiting.push(item);
    if (!this.resting) this.drain();
  }

  /** The reading of this version, unless a later one has gone since. */
  readingAt(version: number | undefined): Reading | undefined {
    return version === this.told.version ? this.told.reading : undefined;
  }

  reset(): void {
    this.copy = undefined;
    this.lastHeading = '';
    this.ready = [];
    this.waiting = [];
  }

  private drain(): void {
    this.resting = false;
    const until = performance.now() + TASK_MS;
    for (let message = this.next(); message; message = this.next()) {
      if (!this.post(message)) {
        this.reset();
        this.onUnheard();
      } else if (this.ready[0]?.type === 'splice' && performance.now() > until) {
        this.resting = true;
        void nextTask().then(() => this.drain());
        return;
      }
    }
  }

  private next(): FromPage | undefined {
    while (this.ready.length === 0) {
      const item = this.waiting.shift();
      if (!item) return undefined;
      if (item.type === 'no-story' || item.type === 'trouble') this.lastHeading = '';
      this.ready = item.type === 'reading' ? this.changesIn(item.reading) : [item];
    }
    return this.ready.shift();
  }

  private changesIn(reading: Reading): FromPage[] {
    const { passages, ...heading } = reading;
    const splices = splicesBetween(this.copy ?? [], passages);
    // A worker that asked for the story again waits for a splice at its start, even if it is empty.
    if (!this.copy && splices.length === 0) splices.push({ at: 0, remove: 0, insert: [] });
    const said = JSON.stringify(heading);
    if (splices.length === 0 && said === this.lastHeading) return [];
    this.copy = passages;
    this.lastHeading = said;
    this.told = { version: this.told.version + 1, reading };
    return [
      ...splices.map((splice) => ({ type: 'splice' as const, ...splice })),
      { type: 'story', ...heading, length: passages.length, version: this.told.version },
    ];
  }
}
