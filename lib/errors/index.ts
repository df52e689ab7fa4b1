import type { GeneratedI18nStructure } from '#i18n';

type CodeOf<Key> = Key extends `error.${infer Code}` ? Code : never;

/** A key under `error` in the locale file. */
export type ErrorCode = CodeOf<keyof GeneratedI18nStructure>;
export type ErrorParams = Readonly<Record<string, string | number>>;

type Wording = (key: string, params: ErrorParams) => string;
let wording: Wording | undefined;

/** Says how this program reads the locale file. Where none does, as in the engine host, a message is its code. */
export function wordErrorsWith(translate: Wording): void {
  wording = translate;
}

/** An error for the writer to read. It travels and is stored as its code and parameters, and is worded when read. */
export class CodedError extends Error {
  constructor(
    readonly code: ErrorCode,
    readonly params: ErrorParams = {},
  ) {
    super();
  }

  override get message(): string {
    return wording?.(`error.${this.code}`, this.params) || this.code;
  }
}

/** Something that the writer gave us cannot be used. Its words are one line that names the cause. */
export class InputError extends CodedError {
  override name = 'InputError';
}
