/** What a text means, as a direction: a vector of length `SCALE`, in 8 bits a dimension. */
export type Vector = Int8Array;

/** Gives each text its vector. */
export type Embed = (texts: readonly string[]) => Promise<Vector[]>;

/** It is part of every stored vector's key, so another model's vectors are never mixed with this one's. */
export const MODEL = 'Xenova/all-MiniLM-L6-v2';
export const DIMENSIONS = 384;
/** No dimension of the model's unit vectors comes near a third, so this uses the 8 bits without clipping. */
const SCALE = 400;

/** The vector that points the same way as some numbers. */
export function toVector(direction: Float32Array): Vector {
  const factor = SCALE / (Math.hypot(...direction) || 1);
  return Int8Array.from(direction, (value) => Math.max(-127, Math.min(127, Math.round(value * factor))));
}

/** The cosine: about 0 for texts that have nothing to do with each other, and 1 for the same text. */
export function similarity(a: Vector, b: Vector): number {
  let sum = 0;
  // A send does this for every excerpt of a story, and four at a time saves on the loop.
  for (let at = 0; at < DIMENSIONS; at += 4) {
    const four =
      Math.imul(a[at] as number, b[at] as number) +
      Math.imul(a[at + 1] as number, b[at + 1] as number) +
      Math.imul(a[at + 2] as number, b[at + 2] as number) +
      Math.imul(a[at + 3] as number, b[at + 3] as number);
    sum = (sum + four) | 0;
  }
  return sum / SCALE ** 2;
}

export function blend(parts: readonly { vector: Vector; weight: number }[]): Vector {
  const sum = (at: number) => parts.reduce((total, { vector, weight }) => total + weight * (vector[at] ?? 0), 0);
  return toVector(Float32Array.from({ length: DIMENSIONS }, (_, at) => sum(at)));
}
