/** Fixed, so that a run depends only on the code. Set `PROPERTY_SEED` to try other cases. */
export const seed = Number(process.env.PROPERTY_SEED ?? 1);
