import { closest } from 'fastest-levenshtein';
import { Refusal } from '#protocol';

type Nodes = Record<string, { after?: string[] }>;

function refuse(name: string, message: string): never {
  const issues = [{ path: `tasks.${name}.after`, message }];
  throw Refusal.of('invalid_request', issues);
}

/** The names, each after all that it depends on. Refuses an unknown name or a cycle. */
export function dependencyOrder(nodes: Nodes): string[] {
  const ordered = new Set<string>();
  const path = new Set<string>();
  const visit = (name: string) => {
    if (ordered.has(name)) return;
    if (path.has(name)) {
      const trail = [...path];
      refuse(
        name,
        `there is a cycle: ${[...trail.slice(trail.indexOf(name)), name].join(' → ')} (each comes after the next)`,
      );
    }
    path.add(name);
    for (const earlier of nodes[name]?.after ?? []) {
      if (!Object.hasOwn(nodes, earlier)) {
        refuse(
          name,
          `there is no task "${earlier}". Did you mean "${closest(earlier, Object.keys(nodes))}"?`,
        );
      }
      visit(earlier);
    }
    path.delete(name);
    ordered.add(name);
  };
  Object.keys(nodes).forEach(visit);
  return [...ordered];
}

/** A node, and all that come after it, directly or not. */
export function withDownstream(nodes: Nodes, start: string): Set<string> {
  const found = new Set([start]);
  for (const name of dependencyOrder(nodes))
    if (nodes[name]?.after?.some((earlier) => found.has(earlier))) found.add(name);
  return found;
}
