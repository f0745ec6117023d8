/** Milliseconds, or text such as "30s". */
export type Duration = number | string;
