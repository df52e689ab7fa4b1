import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { Store } from './store';

/** A store that never touches the disk: for the command line, which has no IndexedDB, and for private windows. */
export function storeInMemory(): Store {
  return new Store({ indexedDB: new IDBFactory(), IDBKeyRange });
}
