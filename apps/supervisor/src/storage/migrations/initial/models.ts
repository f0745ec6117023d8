export const MODELS = ``;
