import { signal } from '@preact/signals';

/** In memory only, since it may be of a private window's story. */
const unsaved = signal<Readonly<Record<string, unknown>>>({});

/** As `useState`, for something half typed. It is still there when the writer comes back from another section. */
export function useUnsaved<Value>(name: string): [Value | undefined, (value: Value | undefined) => void] {
  const set = (value: Value | undefined) => {
    unsaved.value = { ...unsaved.value, [name]: value };
  };
  return [unsaved.value[name] as Value | undefined, set];
}

/** The attributes of a text field that keeps what is typed until it is cleared. */
export function useUnsavedField(name: string) {
  const [value = '', set] = useUnsaved<string>(name);
  const field = { value, onInput: (event: { currentTarget: { value: string } }) => set(event.currentTarget.value) };
  return { field, clear: () => set(undefined) };
}
