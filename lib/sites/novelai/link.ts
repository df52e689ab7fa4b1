import type { Completion, CompletionRequest } from '../../engines/engine';
import type { PreparedMemory } from '../../protocol/page';
import { CallError, type Host } from '../adapter';
import { fill } from '../field/text-box';
import { renderInert } from '../inert';
import { BELL, INPUT_NAME, type Reply, type Request, unwrap } from './companion/exchange';

const REPLY_MS = 10_000;
const RETRY_MS = 15_000;

interface Panel {
  input: HTMLInputElement;
  element: Element;
}

function findPanel(): Panel | undefined {
  const input = document.querySelector<HTMLInputElement>(`input[placeholder="${INPUT_NAME}"]`);
  let element = input?.parentElement;
  while (element && !BELL.test(element.textContent ?? '')) element = element.parentElement;
  return input && element ? { input, element } : undefined;
}

/** Nothing, if the companion does not answer. */
function exchange({ input, element }: Panel, request: Request): Promise<Reply | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, REPLY_MS);
    const observer = new MutationObserver(() => {
      const reply = unwrap(element.textContent ?? '', request.id);
      if (reply) finish(reply);
    });
    function finish(reply?: Reply): void {
      clearTimeout(timer);
      observer.disconnect();
      resolve(reply);
    }
    observer.observe(element, { subtree: true, childList: true, characterData: true });
    fill(input, JSON.stringify(request));
  });
}

/** The companion numbers the claims that it was given, which the page may already have revised. */
function alsoDropping(prepared: PreparedMemory, numbers: readonly number[] = []): PreparedMemory {
  const { dropped = [] } = prepared;
  const original = (number: number) => dropped.reduce((at, gone) => (gone <= at ? at + 1 : at), number);
  return { ...prepared, dropped: [...dropped, ...numbers.map(original)] };
}

/** The extension's end of the exchange with the companion, for one story. It works while the panel is open. */
export class Link {
  /** `joining` while the story is on its way. A companion that does not answer counts as absent. */
  state: 'absent' | 'joining' | 'joined' = 'absent';
  reply: Reply | undefined;
  paragraphs: string[] = [];

  private panel: Panel | undefined;
  private bell: string | undefined;
  private version = 0;
  private ids = Date.now();
  private due: Partial<Request> | undefined;
  private busy = false;
  private closed = false;
  private retryAt = 0;
  /** The companion may report on a memory that has since been replaced. */
  private prepared: PreparedMemory[] = [];
  /** What it was last told to hold, and for which story. */
  private said: string | undefined;
  private call: { id: number; resolve(done: Completion): void; reject(error: unknown): void } | undefined;

  constructor(
    private readonly story: string,
    private readonly host: Host,
    private readonly onChange: () => void,
  ) {}

  /** Looks for the panel and its bell. `edited` says that the editor has changed. */
  look(edited: boolean): void {
    if (!this.panel?.input.isConnected) {
      this.leave();
      this.panel = findPanel();
      this.retryAt = 0;
    }
    if (!this.panel || performance.now() < this.retryAt) return;
    const bell = BELL.exec(this.panel.element.textContent ?? '')?.[0];
    if (this.state === 'absent') {
      this.state = 'joining';
      this.ask({ scan: true });
    } else if (edited) this.ask({ scan: true });
    else if (bell !== this.bell) this.ask({});
    this.bell = bell;
  }

  /** The story is to be asked for again, once the exchange under way has ended. */
  get willScan(): boolean {
    return Boolean(this.due?.scan);
  }

  /** A closed panel cannot be told, so it is told when it opens. */
  hand(prepared: PreparedMemory | undefined): void {
    if (prepared)
      this.prepared = [...this.prepared.filter(({ serial }) => serial !== prepared.serial).slice(-3), prepared];
    const { stable = '', recalled = '' } = prepared ? renderInert(prepared.memory) : {};
    const said = prepared ? [this.version, prepared.serial, stable, recalled].join() : '';
    if (said === this.said) return;
    this.said = said;
    this.ask({
      memory: prepared
        ? { serial: prepared.serial, reach: prepared.reach, stable, recalled, sections: prepared.memory.sections }
        : null,
    });
  }

  complete(request: CompletionRequest, signal: AbortSignal): Promise<Completion> {
    return new Promise((resolve, reject) => {
      if (this.state !== 'joined') return reject(new CallError('unreachable'));
      const id = ++this.ids;
      this.call?.reject(new CallError('gave-way'));
      this.call = { id, resolve, reject };
      signal.addEventListener('abort', () => {
        if (this.call?.id !== id) return;
        this.call = undefined;
        this.ask({ call: null });
        reject(signal.reason);
      });
      this.ask({ call: { ...request, id } });
    });
  }

  close(): void {
    this.closed = true;
    this.leave();
  }

  private leave(): void {
    if (this.state === 'absent') return;
    this.state = 'absent';
    this.said = undefined;
    this.call?.reject(new CallError('unreachable'));
    this.call = undefined;
    this.host.generating(false);
    if (!this.closed) this.onChange();
  }

  private ask(request: Partial<Request>): void {
    this.due = { ...this.due, ...request };
    if (!this.busy) void this.talk();
  }

  private async talk(): Promise<void> {
    this.busy = true;
    while (this.due && this.panel && this.state !== 'absent') {
      const { panel, due } = this;
      this.due = undefined;
      const reply = await exchange(panel, { id: ++this.ids, version: this.version, scan: false, ...due });
      if (this.closed) break;
      if (reply?.story === this.story) this.onReply(reply);
      else {
        // The panel may have closed, or still be the last story's. Switching off must not be lost with it.
        if (due.memory === null) this.due = Object.assign({ memory: null }, this.due);
        this.version = 0;
        this.said = undefined;
        if (panel !== this.panel) this.ask({ scan: true });
        else {
          this.retryAt = performance.now() + (reply ? 0 : RETRY_MS);
          this.leave();
        }
      }
    }
    this.busy = false;
  }

  private onReply(reply: Reply): void {
    const { change, turn, result } = reply;
    if (change) {
      const rest = change.remove === undefined ? [] : this.paragraphs.slice(change.at + change.remove);
      this.paragraphs = [...this.paragraphs.slice(0, change.at), ...change.insert, ...rest];
      this.version = change.version;
      // A memory that has yet to go was for the story before this change.
      if (this.due?.memory) this.due.memory = undefined;
    }
    const sent = this.prepared.find(({ serial }) => serial === turn?.serial);
    if (sent && turn?.arrived) this.host.delivered(alsoDropping(sent, turn.dropped));
    else if (sent) this.host.missedTurn();
    if (result && result.id === this.call?.id) {
      if ('fault' in result) this.call.reject(new CallError(result.fault, result.retryAfterMs));
      else this.call.resolve(result);
      this.call = undefined;
    }
    if (this.state === 'absent') return;
    if (reply.delivers) this.host.generating(reply.generating);
    this.reply = reply;
    this.state = change?.more ? 'joining' : 'joined';
    if (change?.more) this.ask({});
    else this.onChange();
  }
}
