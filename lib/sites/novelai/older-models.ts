import type { Host } from '../adapter';

const KEPT = 200;

/**
 * The stories whose last turn went to Kayra, Erato or an older model. Those run no script hooks, and the site may not
 * tell the companion that a story uses one, but its requests show it.
 */
export class OlderModelStories {
  private ids: string[] = [];

  constructor(private readonly host: Host) {
    void host.kept().then(({ olderModelStories: kept }) => Array.isArray(kept) && this.ids.unshift(...kept));
  }

  has(id: string): boolean {
    return this.ids.includes(id);
  }

  set(id: string, isOlder: boolean): void {
    if (isOlder === this.has(id)) return;
    this.ids = isOlder ? [...this.ids.slice(-KEPT), id] : this.ids.filter((other) => other !== id);
    this.host.keep('olderModelStories', this.ids);
  }
}
