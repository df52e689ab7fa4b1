import { type Engine, EngineError } from '../engines/engine';
import type { Settings } from '../memory/settings';
import type { Author } from '../memory/summary';
import type { Job } from '../memory/tree';
import type { Store } from '../store/store';
import { hash } from '../story/hash';
import type { CastName } from '../summarize/prompts';
import { summarize } from '../summarize/summarize';
import type { Outcome } from '../summarize/task';
import { allowance, type Hold } from './allowance';
import { backlogTokens, type Planned } from './backlog';
import { ModelSession, type ModelSource } from './model-session';
import { Pace } from './pace';
import { RightOfWay } from './right-of-way';
import { Spending } from './spending';
import { type Trust, Trusts } from './trust';

const LONGEST_TIMER_MS = 2 ** 30;

/** A story, as the scheduler sees it. */
export interface Work extends Planned {
  readonly id: string;
  readonly origin: string;
  readonly settings: Settings;
  readonly style: string;
  /** No job of its may start just now. Those that are running go on. */
  readonly holdsBack: boolean;
  /** What can run now, the most useful first. */
  jobs(): readonly Job[];
  cast(): readonly CastName[];
  /** Takes in what another story has had written for this job, and says whether that was news. */
  reuse(job: Job): Promise<boolean>;
  record(job: Job, outcome: Outcome, by: Author): Promise<void>;
}

interface Queued {
  work: Work;
  model: ModelSource;
  /** The writer has it open. A model that costs money works on no other. */
  attended: boolean;
}

interface SchedulerOptions {
  /** Where spending is counted, and where the reading tests are but for those of private windows. */
  store: Store;
  /** The stories that have a model, the one in front of the writer first. */
  queue(): Queued[];
  changed(): void;
  /** Resolves once the open stories have taken in the new `trustIn`. */
  trustChanged(): Promise<void>;
  /** False lets any model write, untested. */
  tests: boolean;
}

interface Running {
  work: Work;
  session: ModelSession;
  style: string;
  stop: AbortController;
}

/** Stories of one origin share their summaries, and so their jobs. */
const nameOf = (work: Work, job: Job) => `${work.origin} ${job.key}`;

/** What the writer agrees to spend holds for one story with one model. It names neither, as the story may be private. */
const accountOf = ({ id, settings }: Work) => hash(id, settings.model);

/** A provider's filter that turns one span away has nothing against the others. */
function asRefusal(error: unknown): Outcome {
  if (error instanceof EngineError && error.fault === 'moderated') return { rejected: 'refusal' };
  throw error;
}

/** Runs the jobs that the plans ask for. It holds nothing worth losing: after a restart, the plans say what is left. */
export class Scheduler {
  readonly spending: Spending;
  #paused = false;
  #stopped = false;
  #wasWorking = false;
  readonly #way = new RightOfWay();
  readonly #trusts: Trusts;
  readonly #sessions = new Map<string, ModelSession>();
  readonly #running = new Map<string, Running>();
  readonly #paces = new WeakMap<Work, Pace>();
  /** When the engine gave no answer on a job. Such jobs go last, in case it is their text that it cannot take. */
  readonly #stumbled = new Map<string, number>();
  #soon?: ReturnType<typeof setTimeout>;
  #retry?: ReturnType<typeof setTimeout>;

  constructor(private readonly options: SchedulerOptions) {
    this.spending = new Spending(options.store);
    this.#trusts = new Trusts(options.store, options.tests);
  }

  /** To be awaited before any story is planned. */
  async load(): Promise<void> {
    await Promise.all([this.spending.load(), this.#reloadTrust(this.options.store)]);
  }

  /** It is another object after each change, so a plan can be cached on it. */
  trustIn(store: Store): Trust {
    return this.#trusts.in(store);
  }

  get paused(): boolean {
    return this.#paused;
  }

  get resting(): boolean {
    return this.#way.resting;
  }

  /** A model is being opened, tested or called, or was when the plans were last looked at. */
  get working(): boolean {
    return this.#wasWorking || this.#isWorking;
  }

  get #isWorking(): boolean {
    return this.#running.size > 0 || this.sessions.some((session) => session.preparing);
  }

  get sessions(): ModelSession[] {
    return [...this.#sessions.values()];
  }

  session(source: ModelSource): ModelSession {
    let session = this.#sessions.get(ModelSession.nameOf(source));
    if (session?.source.store !== source.store) {
      session = new ModelSession(source, {
        changed: () => this.wake(),
        trustChanged: () => this.#reloadTrust(source.store),
        polite: (engine) => this.#way.polite(engine),
        counting: (engine) => this.spending.counting(engine),
        tests: this.options.tests,
      });
      this.#sessions.set(session.name, session);
    }
    return session;
  }

  progressOf(work: Work): { running: number; pace?: Pace } {
    return { running: this.#count((running) => running.work === work), pace: this.#paces.get(work) };
  }

  /** Why a story's jobs all wait on its paid model, if they do. */
  holdOn(work: Work, session: ModelSession): Hold | undefined {
    return session.metered ? allowance(work, accountOf(work), this.spending).hold : undefined;
  }

  /** The writer agrees to the work that the story has waiting now. Its tokens do not count toward the daily cap. */
  async agree(work: Work, tokens = backlogTokens(work)): Promise<void> {
    await this.spending.agree(accountOf(work), tokens);
    this.wake();
  }

  pause(paused: boolean): void {
    this.#paused = paused;
    if (!paused) for (const session of this.sessions) if (session.fault) session.reopen();
    this.wake();
  }

  /** No call starts while it rests. If that is `forSend`, those that the turn could queue behind are cancelled too. */
  rest(resting: boolean, { forSend = true } = {}): void {
    if (resting === this.resting) return;
    if (resting) this.#way.rest();
    else this.#way.resume();
    if (resting && forSend) this.#way.interrupt();
    this.wake();
  }

  calm(): Promise<void> {
    return this.#way.calm();
  }

  /** Something has changed. The plans are looked at in a task of their own, so that a waiting send goes first. */
  wake(): void {
    if (this.#stopped) return;
    this.#soon ??= setTimeout(() => {
      this.#soon = undefined;
      this.#advance();
      this.#wasWorking = this.#isWorking;
      if (this.#sessions.size > 0) this.options.changed();
    });
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#soon);
    clearTimeout(this.#retry);
    for (const { stop } of this.#running.values()) stop.abort();
    for (const session of this.sessions) session.abandon();
  }

  #advance(): void {
    const now = Date.now();
    const queue = (this.#paused ? [] : this.options.queue()).map(({ work, model, attended }) => ({
      work,
      attended,
      session: this.session(model),
      jobs: work.jobs(),
    }));
    const waiting = queue.filter(({ jobs }) => jobs.length > 0);
    for (const { work, jobs } of queue) {
      if (jobs.length > 0) continue;
      this.#paces.delete(work);
      this.spending.settle(accountOf(work));
    }

    for (const [name, running] of this.#running) {
      const alike = waiting.filter(({ work, session }) => session === running.session && work.style === running.style);
      const isWanted = alike.some(({ work, jobs }) => jobs.some((job) => nameOf(work, job) === name));
      if (!isWanted || running.session.barred) running.stop.abort();
    }

    const sessions = this.sessions.filter(
      (session) => session.requested || waiting.some((queued) => queued.session === session),
    );
    for (const session of this.sessions) if (!sessions.includes(session)) session.abandon();
    if (this.resting) return;
    for (const session of sessions) if (session.requested) session.readyEngine();
    // An open story that holds back keeps its place, or those behind it would fill the engine in that moment.
    const reserved = new Set<ModelSession>();
    for (const { work, session, jobs, attended } of waiting) {
      if (work.holdsBack && attended) reserved.add(session);
      if (work.holdsBack || reserved.has(session)) continue;
      const paidFor = () => (attended ? allowance(work, accountOf(work), this.spending).jobs : []);
      const allowed = session.metered ? paidFor() : jobs;
      const engine = allowed.length > 0 ? session.readyEngine() : undefined;
      if (engine) this.#fill(work, engine.metered && !session.metered ? paidFor() : allowed, session, engine);
    }

    clearTimeout(this.#retry);
    const times = sessions.flatMap(({ fault, metered }) => [
      fault?.retryAt ?? 0,
      metered ? this.spending.nextDayAt : 0,
    ]);
    const wait = Math.min(...times.map((at) => at - now).filter((ms) => ms > 0));
    if (wait < Infinity) this.#retry = setTimeout(() => this.wake(), Math.min(wait, LONGEST_TIMER_MS));
  }

  async #reloadTrust(store: Store): Promise<void> {
    const readings = await this.#trusts.reload(store);
    await this.options.trustChanged();
    for (const session of this.sessions) if (session.source.store === store) session.sync(readings);
    this.wake();
  }

  #fill(work: Work, jobs: readonly Job[], session: ModelSession, engine: Engine): void {
    // After a fault, one call finds out whether the engine is back.
    const free = (session.fault ? 1 : engine.parallel) - this.#count((running) => running.session === session);
    if (free <= 0) return;
    const stumbled = (job: Job) => this.#stumbled.get(nameOf(work, job)) ?? 0;
    const next = jobs.filter((job) => !this.#running.has(nameOf(work, job))).sort((a, b) => stumbled(a) - stumbled(b));
    for (const job of next.slice(0, free)) void this.#run(work, job, session, engine);
  }

  #count(which: (running: Running) => boolean): number {
    return [...this.#running.values()].filter(which).length;
  }

  async #run(work: Work, job: Job, session: ModelSession, engine: Engine): Promise<void> {
    const name = nameOf(work, job);
    const { settings, style } = work;
    const passed = session.reading?.result.passed;
    const by = {
      model: engine.model,
      style,
      ...(this.options.tests && { passed }),
      ...(passed === false && { address: engine.address }),
    };
    const counted = this.spending.counting(engine, accountOf(work));
    const stop = new AbortController();
    this.#running.set(name, { work, session, style, stop });
    const pace = this.#paces.get(work) ?? new Pace();
    this.#paces.set(work, pace);
    try {
      if (await work.reuse(job)) return;
      const started = Date.now();
      const outcome = await summarize(job.task, {
        engine: counted,
        settings,
        cast: work.cast(),
        signal: stop.signal,
      }).catch(asRefusal);
      const abreast = this.#count((running) => running.session === session);
      pace.finished(job, Date.now() - started, abreast);
      session.succeeded();
      this.#stumbled.delete(name);
      await work.record(job, outcome, by);
    } catch (error) {
      if (stop.signal.aborted) return;
      this.#stumbled.set(name, Date.now());
      session.failed(error);
    } finally {
      this.#running.delete(name);
      this.wake();
    }
  }
}
