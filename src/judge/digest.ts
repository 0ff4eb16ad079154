import { createHash } from 'node:crypto';

const DIGEST_LENGTH = 16;

export const digestOf = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex').slice(0, DIGEST_LENGTH);

// Resizing and compression give other bytes on other machines, so a view is known by how it was made.
const recipes = new WeakMap<Uint8Array, string>();

export function noteRecipe(png: Uint8Array, recipe: unknown): void {
  recipes.set(png, digestOf(JSON.stringify(recipe)));
}

export const imageIdOf = (png: Uint8Array): string => recipes.get(png) ?? digestOf(png);
