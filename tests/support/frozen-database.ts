// A database as plain JSON, for the samples in tests/fixtures/formats.

export async function freezeDatabase(store) {
  const describe = ({ name, keyPath, multi, unique }) => ({ name, keyPath, multiEntry: !!multi, unique: !!unique });
  const tables = store.tables.map(async (table) => {
    const { primKey, indexes } = table.schema;
    const shape = { keyPath: primKey.keyPath, autoIncrement: !!primKey.auto, indexes: indexes.map(describe) };
    return [table.name, { ...shape, rows: await table.toArray() }];
  });
  const stores = Object.fromEntries(await Promise.all(tables));
  return { version: store.backendDB().version, stores };
}

/** Puts a sample in place of the database. It uses nothing from outside, so that it can be run in a page. */
export async function layDatabase({ version, stores }, factory = indexedDB) {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  await done(factory.deleteDatabase('erstwhile'));
  const opening = factory.open('erstwhile', version);
  opening.onupgradeneeded = () => {
    for (const [name, { keyPath, autoIncrement, indexes, rows }] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      for (const row of rows) store.put(row, keyPath ? undefined : 'all');
    }
  };
  (await done(opening)).close();
}
