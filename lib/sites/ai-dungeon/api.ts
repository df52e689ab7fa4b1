import type { Outgoing } from '../watch-fetch';

export interface Operation {
  operationName?: string;
  query?: string;
  variables?: Record<string, unknown>;
}

const TIMEOUT_MS = 20_000;

export const isApi = ({ hostname, pathname }: URL): boolean =>
  /^api(-\w+)?\.aidungeon\.com$/.test(hostname) && pathname === '/graphql';

/** Calls AI Dungeon's API as the page does. The page's token is held here alone, and goes only where the page sent it. */
export class Api {
  #session: Pick<Outgoing, 'url' | 'headers'> | undefined;

  constructor(private readonly send: typeof fetch) {}

  get signedIn(): boolean {
    return this.#session !== undefined;
  }

  /** Takes the address and headers of a call of the page's that succeeded. True if its token is a new one. */
  borrow({ url, headers }: Outgoing): boolean {
    const token = headers.get('authorization');
    if (!token) return false;
    const fresh = token !== this.#session?.headers.get('authorization');
    this.#session = { url, headers };
    return fresh;
  }

  /** The site's schema moves, so each selection is a query of its own: one that fails comes back as nothing. */
  async adventure<Parts extends unknown[]>(
    shortId: string,
    ...selections: { [Index in keyof Parts]: string }
  ): Promise<Partial<Parts>> {
    const operations = selections.map((selection) => ({
      operationName: 'Erstwhile',
      query: `query Erstwhile($shortId: String) { adventure(shortId: $shortId) { ${selection} } }`,
      variables: { shortId },
    }));
    return (await this.call(operations)).map((data) => data?.adventure ?? undefined) as Partial<Parts>;
  }

  async mutate(name: string, inputType: string, input: object): Promise<void> {
    const query = `mutation Erstwhile($input: ${inputType}) { ${name}(input: $input) { success message } }`;
    const [data] = await this.call([{ operationName: 'Erstwhile', query, variables: { input } }]);
    if (!(data?.[name] as { success?: boolean } | undefined)?.success) throw new Error(`${name} was refused.`);
  }

  private async call(operations: Operation[]): Promise<(Record<string, unknown> | undefined)[]> {
    if (!this.#session) throw new Error('The page has not signed in.');
    const response = await this.send(this.#session.url, {
      method: 'POST',
      headers: this.#session.headers,
      body: JSON.stringify(operations),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const replies: { data?: Record<string, unknown>; errors?: unknown[] }[] = await response.json();
    return replies.map(({ data, errors }) => (errors?.length ? undefined : data));
  }
}
