import { Graph, layout, type Point } from '@dagrejs/dagre';

export const NODE = { width: 190, height: 52 };

export interface Shape {
  id: string;
  after: string[];
}

export interface Drawing {
  width: number;
  height: number;
  /** Of each node's top left corner. */
  places: Map<string, { left: number; top: number }>;
  edges: { from: string; to: string; curve: string }[];
}

/** Leaves each point, and reaches the next, straight down. */
function curveThrough(points: Point[]): string {
  const parts = points.map(({ x, y }, index) => {
    const from = points[index - 1];
    return from ? `C${from.x},${(from.y + y) / 2} ${x},${(from.y + y) / 2} ${x},${y}` : `M${x},${y}`;
  });
  return parts.join(' ');
}

export function draw(nodes: Shape[]): Drawing {
  const graph = new Graph<
    { width?: number; height?: number } & Record<string, unknown>,
    Point & typeof NODE,
    { points: Point[] }
  >();
  graph.setGraph({ nodesep: 20, ranksep: 44, marginx: 24, marginy: 24 });
  for (const { id } of nodes) graph.setNode(id, { ...NODE, x: 0, y: 0 });
  const links = nodes.flatMap(({ id, after }) =>
    after.filter((from) => graph.hasNode(from)).map((from) => ({ from, to: id })),
  );
  for (const { from, to } of links) graph.setEdge(from, to, { points: [] });
  layout(graph);

  const sideOf = (id: string, side: number) => ({
    x: graph.node(id).x,
    y: graph.node(id).y + (side * NODE.height) / 2,
  });
  const edges = links.map(({ from, to }) => {
    // An edge between neighbours needs none of the bends that keep a longer one clear of other nodes.
    const bends = graph.edge(from, to).points.slice(1, -1);
    return {
      from,
      to,
      curve: curveThrough([sideOf(from, 1), ...(bends.length > 1 ? bends : []), sideOf(to, -1)]),
    };
  });
  const cornerOf = (id: string) => ({ left: graph.node(id).x - NODE.width / 2, top: sideOf(id, -1).y });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, edges, places: new Map(nodes.map(({ id }) => [id, cornerOf(id)])) };
}
