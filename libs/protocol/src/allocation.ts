// The input and output of an agent's `bid` and `lead` handlers.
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

/** The input of a `bid` or `lead` task. It covers many tenders, so that a batch costs each agent one task. */
export type AllocationRequests = { task: Tender; members?: Member[] }[];

/** For each tender: a cost or a member's name, null to abstain, or what went wrong. */
export const allocationRepliesSchema = z.array(
  z.union([z.number(), z.string(), z.null(), z.object({ fault: z.enum(['threw', 'invalid']) })]),
);
export type AllocationReply = z.output<typeof allocationRepliesSchema>[number];
