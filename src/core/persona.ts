// A persona is a set of conditions under which a journey is replayed, and of things that it minds.
import { z } from 'zod';
import { sizeSchema } from './shapes.js';

export const conditionsSchema = z.strictObject({
  input: z.enum(['mouse', 'keyboard', 'touch']).default('mouse'),
  /** 2 is the browser's 200% zoom: half the CSS pixels each way, at twice the density. */
  zoom: z.number().min(1).max(4).default(1),
  /** In place of the run's. */
  viewport: sizeSchema.optional(),
  network: z.enum(['fast', 'slow']).default('fast'),
  reducedMotion: z.boolean().default(false),
  colorScheme: z.enum(['light', 'dark']).optional(),
});
export type Conditions = z.infer<typeof conditionsSchema>;

export const personaSchema = z.object({
  /** The stem of its file. */
  key: z.string(),
  name: z.string(),
  description: z.string(),
  frustrationThreshold: z.enum(['low', 'medium', 'high']),
  technicalLevel: z.enum(['none', 'beginner', 'intermediate', 'expert']),
  satisfactionCriteria: z.array(z.string()),
  behaviors: z.array(z.string()),
  conditions: conditionsSchema,
});
export type Persona = z.infer<typeof personaSchema>;

export const PLAIN_CONDITIONS: Conditions = conditionsSchema.parse({});

export const STANDARD_PERSONAS: readonly Persona[] = [
  {
    key: 'confused-newbie',
    name: 'Confused Newbie',
    description: 'A first visit, on a small touch screen and a slow network.',
    frustrationThreshold: 'low',
    technicalLevel: 'none',
    satisfactionCriteria: ['Actions are obvious', 'Errors are explained', 'There is always a way on'],
    behaviors: [],
    conditions: {
      ...PLAIN_CONDITIONS,
      input: 'touch',
      viewport: { width: 375, height: 667 },
      network: 'slow',
    },
  },
  {
    key: 'power-user',
    name: 'Power User',
    description: 'Knows the app, and counts every click, key, wait and confirmation.',
    frustrationThreshold: 'high',
    technicalLevel: 'expert',
    satisfactionCriteria: ['The flow is efficient', 'No click is needless', 'The app is fast'],
    behaviors: [],
    conditions: PLAIN_CONDITIONS,
  },
  {
    key: 'accessibility-user',
    name: 'Accessibility User',
    description: 'Uses the keyboard only, at 200% zoom.',
    frustrationThreshold: 'medium',
    technicalLevel: 'intermediate',
    satisfactionCriteria: ['The keyboard reaches every control', 'Changes of status are announced'],
    behaviors: [],
    conditions: { ...PLAIN_CONDITIONS, input: 'keyboard', zoom: 2 },
  },
];
