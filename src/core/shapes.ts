// Schemas that several stored formats share.
import { z } from 'zod';

export const boxSchema = z.object({ x: z.number(), y: z.number(), w: z.number(), h: z.number() });
export const pointSchema = z.object({ x: z.number(), y: z.number() });
export const sizeSchema = z.object({ width: z.int().positive(), height: z.int().positive() });

/** The first and last viewport width at which a fault shows. */
export const widthsSchema = z.tuple([z.number(), z.number()]);

/** A path inside a run's folder, with forward slashes. A stored run may come from anyone. */
export const runPathSchema = z
  .string()
  .refine((path) => !/^\/|[\\:]|(^|\/)\.\.(\/|$)/.test(path), 'must be a path inside the run');
