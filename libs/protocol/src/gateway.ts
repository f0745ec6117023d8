// What the gateway and the processes that run agents agree on. This file needs no zod, so that a runner can load it.

/** Names the step that a call is made inside, percent-encoded, and which try of it that is. */
export const STEP_HEADER = 'godmode-step';
export const TRY_HEADER = 'godmode-try';

export const OWN_KEY_REMEDY =
  "To call a provider directly, with no budget and no record, name its key in the agent's `sandbox.env`.";
