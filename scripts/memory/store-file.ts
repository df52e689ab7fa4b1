import { accessSync, constants, existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { checkBackupSize, readBackupFile, writeBackupFile } from '../../lib/store/backup-file';
import { importBackup } from '../../lib/store/import-backup';
import type { Store } from '../../lib/store/store';
import { explained, readBytes } from './read-bytes';

/** A store larger than this is not saved after every job. */
const LARGE = 2_000_000;

/** The backup file behind `--store`. It is only ever replaced whole, so a crash leaves the last save. */
export class StoreFile {
  #stamp?: string;
  #saving = Promise.resolve();
  #dueAt = 0;
  #later?: ReturnType<typeof setTimeout>;

  static async open(path: string, store: Store): Promise<StoreFile> {
    const file = new StoreFile(existsSync(path) ? realpathSync(path) : path, store);
    await file.#readIfChanged();
    explained('command.cannotWrite', path, () => {
      accessSync(dirname(file.path), constants.W_OK);
      if (existsSync(file.path)) accessSync(file.path, constants.W_OK);
    });
    return file;
  }

  private constructor(
    private readonly path: string,
    private readonly store: Store,
  ) {}

  save(): Promise<void> {
    clearTimeout(this.#later);
    this.#saving = this.#saving.then(() => this.#write());
    return this.#saving;
  }

  /** Saves now, or soon if saving would otherwise take more than a fifth of the time. */
  async saveIfDue(): Promise<void> {
    const wait = this.#dueAt - performance.now();
    if (wait <= 0) return this.save();
    clearTimeout(this.#later);
    // If it fails, so does the next save, which is waited for.
    this.#later = setTimeout(() => this.save().catch(() => {}), wait);
  }

  #stampNow(): string | undefined {
    const facts = explained('command.cannotRead', this.path, () => statSync(this.path, { throwIfNoEntry: false }));
    return facts && `${facts.ino} ${facts.size} ${facts.mtimeMs}`;
  }

  /** Also takes in what another run has saved meanwhile, so that neither loses the other's work. */
  async #readIfChanged(): Promise<void> {
    const stamp = this.#stampNow();
    if (stamp === undefined || stamp === this.#stamp) return;
    const blob = new Blob([readBytes(this.path, checkBackupSize)]);
    // An empty file, as mktemp makes, holds nothing to lose.
    if (blob.size > 0) await importBackup(this.store, await readBackupFile(this.path, blob));
    this.#stamp = stamp;
  }

  async #write(): Promise<void> {
    const started = performance.now();
    let text: string;
    do {
      await this.#readIfChanged();
      text = await writeBackupFile(this.store);
    } while ((this.#stampNow() ?? this.#stamp) !== this.#stamp);

    const beside = `${this.path}.${process.pid}.tmp`;
    explained('command.cannotWrite', this.path, () => {
      try {
        const mode = statSync(this.path, { throwIfNoEntry: false })?.mode ?? 0o600;
        writeFileSync(beside, text, { mode, flush: true });
        renameSync(beside, this.path);
      } finally {
        rmSync(beside, { force: true });
      }
    });
    this.#stamp = this.#stampNow();
    if (text.length > LARGE) this.#dueAt = performance.now() + 4 * (performance.now() - started);
  }
}
