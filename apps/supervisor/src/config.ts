import type { Settings } from '#settings';

/** The settings, with the two that a supervisor cannot do without. A class, so that Nest can inject it. */
export class Config {
  constructor(
    readonly settings: Settings,
    readonly adminKey: string,
    readonly secret: string,
  ) {}
}
