// A promise cannot tell whether `await` or a race has subscribed to it, so the two racing functions report their calls.
import { scopes } from './step-scope.js';

const REPORTING: ProxyHandler<(entrants: unknown) => Promise<unknown>> = {
  apply(start, self, args: [entrants: unknown]) {
    const race = Reflect.apply(start, self, args);
    scopes.getStore()?.onRace?.(args[0], race);
    return race;
  },
};

let isTracking = false;

/** From now on, `Promise.race` and `Promise.any` call the `onRace` of the handler that uses them. They work as before. */
export function trackRaces(): void {
  if (isTracking) return;
  isTracking = true;
  for (const name of ['race', 'any'] as const)
    Reflect.set(Promise, name, new Proxy(Reflect.get(Promise, name), REPORTING));
}
