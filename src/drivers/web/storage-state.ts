// A saved sign-in: Playwright's storage state, plus each origin's session storage.
import { z } from 'zod';
import { codeOf, UserError } from '../../core/errors.js';
import { isRecord, parseJson, toJsonText } from '../../io/json.js';
import { readText } from '../../io/read.js';
import { slipInJson } from '../../io/slips.js';
import { writeAtomic } from '../../io/write.js';

/** Marks the files that uxray saves. Playwright passes over both keys. */
const STAMP = { format: 'uxray-sign-in', version: 1 };
const OWNER_ONLY = 0o600;

const itemsSchema = z.array(z.object({ name: z.string(), value: z.string() }));

// Loose, since Playwright adds fields over time and reads them back itself.
const cookieSchema = z.looseObject({
  name: z.string(),
  value: z.string(),
  domain: z.string().min(1),
  path: z.string().default('/'),
  expires: z.number().default(-1),
  httpOnly: z.boolean().default(false),
  secure: z.boolean().default(false),
  sameSite: z.enum(['Strict', 'Lax', 'None']).default('Lax'),
});

const originSchema = z.looseObject({
  origin: z.url(),
  localStorage: itemsSchema.default([]),
  indexedDB: z.array(z.unknown()).optional(),
  sessionStorage: itemsSchema.optional(),
});

const stateSchema = z
  .looseObject({ cookies: z.array(cookieSchema).optional(), origins: z.array(originSchema).optional() })
  .refine((state) => state.cookies ?? state.origins)
  .transform((state) => ({ ...state, cookies: state.cookies ?? [], origins: state.origins ?? [] }));
export type StorageState = z.infer<typeof stateSchema>;

/** The file is a secret, so errors quote none of it and carry no cause that might. */
export async function readStorageState(path: string): Promise<StorageState> {
  const refusal = (reason: string) =>
    new UserError('invalid-storage-state', {
      message: `${path} is not a saved sign-in.`,
      reason,
      next: "Save one with `uxray login <url>` or with Playwright's storageState().",
    });
  const text = await readText(path);
  let data: unknown;
  try {
    data = parseJson(text, path);
  } catch (error) {
    if (codeOf(error) !== 'invalid-json') throw error;
    throw refusal(`It is not valid JSON. ${slipInJson(text)?.reason ?? ''}`.trim());
  }
  if (isRecord(data) && data.format === STAMP.format && Number(data.version) > STAMP.version) {
    throw new UserError('newer-storage-state', {
      message: `${path} was saved by a newer uxray.`,
      next: 'Update uxray, or sign in again with `uxray login <url>`.',
    });
  }
  const result = stateSchema.safeParse(data);
  if (result.success) return result.data;
  const field = z.core.toDotPath(result.error.issues[0]?.path ?? []);
  throw refusal(field ? `${field} is missing or not valid.` : 'It has neither "cookies" nor "origins".');
}

export const writeStorageState = (path: string, state: StorageState): Promise<void> =>
  writeAtomic(path, toJsonText({ ...STAMP, ...state }), OWNER_ONLY);

export const isOurStorageState = (path: string): Promise<boolean> =>
  readStorageState(path).then(
    (state) => 'format' in state && state.format === STAMP.format,
    () => false,
  );
