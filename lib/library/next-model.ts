import type { Library } from './library';
import { changeSettings } from './settings';

// A new model may take an hour to download and then fail the reading test, so the one that works writes until then.

/** The model that is on trial to replace the default one. It lapses if the writer changes that in another way. */
export function nextModel({ preferences: { nextModel: next }, globalSettings }: Library): string | undefined {
  return next && next.replaces === globalSettings.model ? next.id : undefined;
}

function mayWrite(library: Library, model: string): boolean {
  const session = library.session(model);
  return session?.reading !== undefined && !session.barred;
}

/** Makes this the default model: at once if none is working, and otherwise when it has passed. */
export async function chooseModel(library: Library, id: string): Promise<void> {
  const replaces = library.globalSettings.model ?? '';
  await library.session(replaces)?.loaded;
  const waits = id !== '' && id !== replaces && mayWrite(library, replaces);
  library.session(nextModel(library) ?? '')?.abandon();
  if (waits) library.session(id)?.request({ again: false });
  await library.changePreferences(() => ({ nextModel: waits ? { id, replaces } : undefined }));
  if (!waits) await changeSettings(library, undefined, { set: { model: id } });
}

/** Call once, when the background starts. */
export function awaitNextModel(library: Library): void {
  let isSwitching = false;
  const onTrial = library.session(nextModel(library) ?? '');
  void onTrial?.loaded.then(() => onTrial.fault?.gaveUp || onTrial.request({ again: false }));
  library.onChange(async () => {
    const model = nextModel(library);
    // While it is still requested, a result is one from before it was opened.
    if (!model || isSwitching || library.session(model)?.requested || !mayWrite(library, model)) return;
    isSwitching = true;
    try {
      await changeSettings(library, undefined, { set: { model } });
      await library.changePreferences(() => ({ nextModel: undefined }));
    } finally {
      isSwitching = false;
    }
  });
}
