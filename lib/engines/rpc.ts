import { EngineError, type EngineFault } from './engine';

/** Calls between the pages, the background, the engine host and its worker, with errors that keep their class. */
export interface Call {
  method: string;
  args: unknown[];
}

export type Answer = { value?: unknown } | { error: string; fault?: EngineFault };

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export async function answer(service: object, { method, args }: Call): Promise<Answer> {
  try {
    return { value: await Reflect.apply(Reflect.get(service, method), service, args) };
  } catch (error) {
    return { error: messageOf(error), fault: error instanceof EngineError ? error.fault : undefined };
  }
}

/** A stand-in for a service that lives elsewhere, all of whose methods return promises. */
export function remote<Service extends object>(send: (call: Call) => Promise<Answer>): Service {
  return new Proxy({} as Service, {
    get:
      (_, method: string) =>
      async (...args: unknown[]) => {
        const reply = await send({ method, args });
        if (!('error' in reply)) return reply.value;
        throw reply.fault ? new EngineError(reply.fault, reply.error) : new Error(reply.error);
      },
  });
}
