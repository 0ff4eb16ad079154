// JSON Schema from a zod schema, with the source's own comments as descriptions.
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { z } from 'zod';

const CORE = new URL('../../src/core/', import.meta.url);

/** For each object literal of the core schemas, a map from its keys to their comments. */
function commentedShapes() {
  const shapes = [];
  const visit = (node) => {
    if (ts.isObjectLiteralExpression(node)) {
      const named = node.properties.filter(({ name }) => name);
      const commentOf = (property) => ts.getTextOfJSDocComment(property.jsDoc?.at(-1)?.comment);
      shapes.push(new Map(named.map((property) => [property.name.text, commentOf(property)])));
    }
    ts.forEachChild(node, visit);
  };
  for (const name of readdirSync(CORE, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .sort()) {
    const text = readFileSync(new URL(name, CORE), 'utf8');
    if (text.includes("from 'zod'")) visit(ts.createSourceFile(name, text, ts.ScriptTarget.Latest, true));
  }
  return shapes.filter((shape) => [...shape.values()].some(Boolean)).sort((a, b) => b.size - a.size);
}

const SHAPES = commentedShapes();

/** A literal describes an object that has all of its keys, as one made by `extend` does. */
function describe({ properties = {} }) {
  for (const shape of SHAPES) {
    if (![...shape.keys()].every((key) => key in properties)) continue;
    for (const [key, comment] of shape) {
      if (comment) properties[key] = { description: comment.replace(/\s+/g, ' '), ...properties[key] };
    }
  }
}

function walk(node, visit) {
  if (typeof node !== 'object' || node === null) return;
  if (node.type === 'object') visit(node);
  for (const child of Object.values(node)) walk(child, visit);
}

/** Draft 7, which every editor reads. As input, so a later version's added keys are allowed where we allow them. */
export function described(schema) {
  const { $schema: _draft, ...json } = JSON.parse(
    JSON.stringify(z.toJSONSchema(schema, { target: 'draft-7', io: 'input' })),
  );
  walk(json, describe);
  return json;
}

/** A pattern for `word` in any letter case: JSON Schema's patterns have no flags. */
export const anyCase = (word) =>
  word.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);

export const words = (list) => ({ type: 'string', pattern: `^\\s*(${list.map(anyCase).join('|')})\\s*$` });
