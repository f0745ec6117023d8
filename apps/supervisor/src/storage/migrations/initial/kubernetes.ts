export const KUBERNETES = ``;
