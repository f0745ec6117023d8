// Personas: how they are defined, and what passes between a room and their tasks.
import { z } from 'zod';
import { instructionsSchema } from './instructions.js';
import { LIMITS } from './limits.js';
import { tenantSchema, usernameSchema } from './values.js';

const CHANCE = 'must be a number from 0 to 1';

const mindText = z.string().max(LIMITS.mindChars);

/** What changes in a persona as a conversation goes. */
export const mindSchema = z.object({
  mood: mindText,
  goals: z.array(mindText).max(LIMITS.mindGoals),
  focus: mindText,
});
export type Mind = z.output<typeof mindSchema>;

/** What the registry knows of a persona. Its prompt stays with its worker. */
export const personaProfileSchema = z.strictObject({
  /** What a room calls it; by default its agent's name. */
  name: usernameSchema.optional(),
  /** Other names that it answers to. */
  aliases: z.array(usernameSchema).max(10).default([]),
  speakChance: z.number(CHANCE).min(0, CHANCE).max(1, CHANCE).default(0.5),
  priority: z.int().default(0),
  mood: mindSchema.shape.mood.default(''),
  goals: mindSchema.shape.goals.default([]),
});
export type PersonaProfile = z.output<typeof personaProfileSchema>;

const PART = 'must be text, or a list of texts. Put quotes around one that holds ": "';
const lineSchema = z.union([z.string().trim().min(1), z.number().transform(String)]);
const partSchema = z.union([lineSchema, z.array(lineSchema)], PART).optional();

/** The fields of a YAML agent that is a persona. Its `mood` and `goals` may stand at either level. */
export const personaFileSchema = instructionsSchema.extend({
  instructions: instructionsSchema.shape.instructions.optional(),
  mood: mindText.optional(),
  goals: mindSchema.shape.goals.optional(),
  persona: z.strictObject(
    {
      ...personaProfileSchema.shape,
      traits: partSchema,
      style: partSchema,
      behaviors: partSchema,
      phrases: partSchema,
      forbidden: partSchema,
      memoryUse: partSchema,
      format: partSchema,
    },
    {
      error: ({ code }) =>
        code === 'invalid_type' ? 'must have fields under it, such as traits' : undefined,
    },
  ),
});
export type PersonaFile = z.output<typeof personaFileSchema>;

export function profileOf({ persona, mood = '', goals = [] }: PersonaFile): PersonaProfile {
  const { name, aliases, speakChance, priority } = persona;
  return {
    name,
    aliases,
    speakChance,
    priority,
    mood: persona.mood || mood,
    goals: persona.goals.length > 0 ? persona.goals : goals,
  };
}

/** A persona's input in a room. It holds no text, so that a message that is erased leaves no copy among the tasks. */
export const roomDutySchema = z.strictObject({
  room: z.string(),
  duty: z.enum(['speak', 'summarise']),
  /** The `seq` of the last message that it is to see. */
  upTo: z.int(),
});
export type RoomDuty = z.output<typeof roomDutySchema>;

/** A turn's output. With no text it has nothing to say. */
export const turnOutputSchema = z.object({
  text: z.string().max(LIMITS.chatChars),
  mind: mindSchema.partial().optional(),
});
export type TurnOutput = z.output<typeof turnOutputSchema>;

export const sceneQuerySchema = z.strictObject({
  duty: roomDutySchema.shape.duty,
  upTo: z.coerce.number<number>().pipe(z.int().min(0)),
  tenant: tenantSchema.optional(),
});
export type SceneQuery = z.output<typeof sceneQuerySchema>;

export const sceneSchema = z.object({
  topic: z.string(),
  personas: z.array(z.string()),
  mind: mindSchema,
  board: z.array(z.object({ key: z.string(), content: z.string() })),
  summary: z.string(),
  lines: z.array(z.object({ seq: z.int(), sender: z.string(), content: z.string() })),
});
export type Scene = z.output<typeof sceneSchema>;

export const roomSummarySchema = z.strictObject({
  summary: z.string().max(4000),
  facts: z
    .array(
      z.strictObject({
        content: z.string().regex(/\S/).max(1000),
        importance: z.number().min(0).max(1),
        seq: z.int().meta({ description: 'Of the message that tells it' }),
      }),
    )
    .max(20),
});
export type RoomSummary = z.output<typeof roomSummarySchema>;
