import { digestOf } from '../core/fingerprint.js';

// Resizing and compression give other bytes on other machines, so a view is known by how it was made.
const recipes = new WeakMap<Uint8Array, string>();

export function noteRecipe(png: Uint8Array, recipe: unknown): void {
  recipes.set(png, digestOf(JSON.stringify(recipe)));
}

export const imageIdOf = (png: Uint8Array): string => recipes.get(png) ?? digestOf(png);
