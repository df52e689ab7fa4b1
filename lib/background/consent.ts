import type { Library } from '../library/library';
import type { Profile } from '../protocol/page';
import type { Store } from '../store/store';

export const fieldConsent = (origin: string) => JSON.stringify(['field', origin]);

/** It names the provider, so a profile that is pointed at another needs the writer's word again. */
export const modelConsent = (origin: string, { id, provider }: Profile) =>
  JSON.stringify(['model', origin, id, provider]);

/** The writer was offered a model for this story, and will do with drafts. */
export const draftsConsent = (story: string) => JSON.stringify(['drafts', story]);

/** What the writer has agreed to. A consent names its site, so one given in a private window stays in that store. */
export class Consents {
  inPrivate: string[] = [];

  constructor(private readonly library: Library) {}

  has(store: Store, consent: string): boolean {
    return (store === this.library.store ? this.library.preferences.consents : this.inPrivate).includes(consent);
  }

  async set(store: Store, consent: string, agreed: boolean): Promise<void> {
    const changed = (all: string[]) => [...all.filter((other) => other !== consent), ...(agreed ? [consent] : [])];
    if (store === this.library.store)
      return this.library.changePreferences(({ consents }) => ({ consents: changed(consents) }));
    this.inPrivate = changed(this.inPrivate);
    this.library.changed();
  }
}
