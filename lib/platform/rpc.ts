import { CodedError, type ErrorCode, type ErrorParams, InputError } from '../errors';

/** Calls between the pages, the background, the engine host and its workers, with errors that keep their class. */
export interface Call {
  method: string;
  args: unknown[];
}

/** An error as it travels: its own fields, and its message as worded where it was thrown. */
interface SentError {
  name: string;
  message: string;
  code?: ErrorCode;
  params?: ErrorParams;
}

export type Answer = { value?: unknown } | { error: SentError };

/** The subclasses of `CodedError` that a service may throw besides `InputError`, by name. */
type ErrorClasses = Readonly<Record<string, { prototype: CodedError }>>;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function failure(error: unknown): Answer {
  const name = error instanceof Error ? error.name : 'Error';
  return { error: { ...(error instanceof CodedError && error), name, message: messageOf(error) } };
}

export async function answer(starting: object | Promise<object>, { method, args }: Call): Promise<Answer> {
  try {
    const service = await starting;
    return { value: await Reflect.apply(Reflect.get(service, method), service, args) };
  } catch (error) {
    return failure(error);
  }
}

/** A stand-in for a service that lives elsewhere, all of whose methods return promises. */
export function remote<Service extends object>(send: (call: Call) => Promise<Answer>, errors?: ErrorClasses): Service {
  return new Proxy({} as Service, {
    get:
      (_, method: string) =>
      async (...args: unknown[]) => {
        const reply = await send({ method, args });
        if ('error' in reply) throw revived(reply.error, { InputError, ...errors });
        return reply.value;
      },
  });
}

function revived({ message, ...fields }: SentError, classes: ErrorClasses): Error {
  if (fields.code === undefined) return Object.assign(new Error(message), fields);
  const { prototype } = classes[fields.name] ?? CodedError;
  return Object.setPrototypeOf(Object.assign(new CodedError(fields.code), fields), prototype);
}
