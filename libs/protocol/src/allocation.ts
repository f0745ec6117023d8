// What a bidder and a leader are asked, and what they answer.
import { z } from 'zod';

/** A task that has no agent yet. */
export interface Tender<Input = unknown> {
  needs: string[];
  input: Input;
  tenant: string;
  labels: Record<string, string>;
  priority: number;
}

/** An agent in the cluster that can do the task. */
export interface Member {
  name: string;
  capabilities: string[];
  slots: number;
  running: number;
}

/** One task asks about many, so that a batch costs each agent one. */
export type Consultation = { task: Tender; members?: Member[] }[];

/** For each: a cost or a member's name, null to abstain, or what was wrong. */
export const opinionsSchema = z.array(
  z.union([z.number(), z.string(), z.null(), z.object({ fault: z.enum(['threw', 'invalid']) })]),
);
export type Opinion = z.output<typeof opinionsSchema>[number];
