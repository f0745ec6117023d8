export const MEMORY = ``;
