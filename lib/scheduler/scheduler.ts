import type { Engine } from '../engines/engine';
import type { Settings } from '../memory/settings';
import type { Job } from '../memory/tree';
import type { CastName } from '../summarize/prompts';
import { summarize } from '../summarize/summarize';
import type { Outcome } from '../summarize/task';
import { ModelSession, type ModelSource } from './model-session';
import { Pace } from './pace';

const LONGEST_TIMER_MS = 2 ** 30;

/** A story, as the scheduler sees it. */
export interface Work {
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
  record(job: Job, outcome: Outcome, by: { model: string; style: string }): Promise<void>;
}

interface Queued {
  work: Work;
  model: ModelSource;
  /** The writer has it open. A model that costs money works on no other. */
  attended: boolean;
}

interface SchedulerOptions {
  /** The stories that have a model, the one in front of the writer first. */
  queue(): Queued[];
  changed(): void;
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

/** Runs the jobs that the plans ask for. It holds nothing worth losing: after a restart, the plans say what is left. */
export class Scheduler {
  #paused = false;
  #stopped = false;
  #wasWorking = false;
  #rest?: { calm: Promise<void>; end(): void };
  readonly #sessions = new Map<string, ModelSession>();
  readonly #running = new Map<string, Running>();
  readonly #paces = new WeakMap<Work, Pace>();
  /** When the engine gave no answer on a job. Such jobs go last, in case it is their text that it cannot take. */
  readonly #stumbled = new Map<string, number>();
  #soon?: ReturnType<typeof setTimeout>;
  #retry?: ReturnType<typeof setTimeout>;

  constructor(private readonly options: SchedulerOptions) {}

  get paused(): boolean {
    return this.#paused;
  }

  get resting(): boolean {
    return this.#rest !== undefined;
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
        calm: () => this.calm(),
        tests: this.options.tests,
      });
      this.#sessions.set(session.name, session);
    }
    return session;
  }

  progressOf(work: Work): { running: number; pace?: Pace } {
    return { running: this.#count((running) => running.work === work), pace: this.#paces.get(work) };
  }

  pause(paused: boolean): void {
    this.#paused = paused;
    if (!paused) for (const session of this.sessions) if (session.fault) session.reopen();
    this.wake();
  }

  rest(resting: boolean): void {
    if (resting === this.resting) return;
    this.#rest?.end();
    this.#rest = undefined;
    if (resting) {
      let end = () => {};
      const calm = new Promise<void>((resolve) => {
        end = resolve;
      });
      this.#rest = { calm, end };
    }
    this.wake();
  }

  async calm(): Promise<void> {
    await this.#rest?.calm;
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
    for (const { work, jobs } of queue) if (jobs.length === 0) this.#paces.delete(work);

    for (const [name, running] of this.#running) {
      const alike = waiting.filter(({ work, session }) => session === running.session && work.style === running.style);
      const isWanted = alike.some(({ work, jobs }) => jobs.some((job) => nameOf(work, job) === name));
      if (!isWanted || running.session.barred) running.stop.abort();
    }

    const sessions = this.sessions.filter(
      (session) => session.requested || waiting.some((queued) => queued.session === session),
    );
    for (const session of this.sessions) if (!sessions.includes(session)) session.abandon();
    if (this.#rest) return;
    for (const session of sessions) if (session.requested) session.take();
    // An open story that holds back keeps its place, or those behind it would fill the engine in that moment.
    const reserved = new Set<ModelSession>();
    for (const { work, session, jobs, attended } of waiting) {
      if (work.holdsBack && attended) reserved.add(session);
      const engine = work.holdsBack || reserved.has(session) ? undefined : session.take();
      if (engine && (attended || !engine.metered)) this.#fill(work, jobs, session, engine);
    }

    clearTimeout(this.#retry);
    const wait = Math.min(...sessions.map(({ fault }) => (fault?.retryAt ?? 0) - now).filter((ms) => ms > 0));
    if (wait < Infinity) this.#retry = setTimeout(() => this.wake(), Math.min(wait, LONGEST_TIMER_MS));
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
    const stop = new AbortController();
    this.#running.set(name, { work, session, style, stop });
    const pace = this.#paces.get(work) ?? new Pace();
    this.#paces.set(work, pace);
    try {
      if (await work.reuse(job)) return;
      const started = Date.now();
      const outcome = await summarize(job.task, { engine, settings, cast: work.cast(), signal: stop.signal });
      const abreast = this.#count((running) => running.session === session);
      pace.finished(job, Date.now() - started, abreast);
      session.succeeded();
      this.#stumbled.delete(name);
      await work.record(job, outcome, { model: engine.model, style });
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
