const DATABASE = 'MikuPad';
/** A session's settings are stored with its whole text, so they are costly to read. */
const REREAD_MS = 60_000;

let settings: { id: unknown; contextLength?: number; at: number } | undefined;

export interface Session {
  id: string;
  name: string;
  contextLength?: number;
}

const result = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** The session that mikupad has selected, from its own database, which we only read. */
export async function selectedSession(): Promise<Session | undefined> {
  // Opening a database that is not there would create it, and mikupad would then fail to set it up.
  if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return undefined;
  const database = await result(indexedDB.open(DATABASE));
  try {
    const stores = database.transaction(['Sessions', 'Names']);
    const id = await result(stores.objectStore('Sessions').get('selectedSessionId'));
    const name = await result(stores.objectStore('Names').get(id));
    if (!settings || settings.id !== id || performance.now() - settings.at > REREAD_MS) {
      const session = await result(stores.objectStore('Sessions').get(id));
      settings = { id, contextLength: session?.contextLength, at: performance.now() };
    }
    return { id: String(id), name: String(name), contextLength: settings.contextLength };
  } finally {
    database.close();
  }
}
