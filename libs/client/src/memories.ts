import type { Routes } from './routes.js';

export class Memories {
  constructor(readonly routes: Routes) {}
}
