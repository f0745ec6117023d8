import './graph.css';
import { Workflow } from 'lucide-react';
import { useMemo } from 'react';
import { formatDuration } from '#util/text';
import { Empty, plural } from '../../../ui/index.js';
import { labelOfTask } from '../tree/labels.js';
import type { Outline } from '../tree/outline.js';
import type { Span } from '../tree/spans.js';
import { draw, NODE, type Shape } from './layout.js';

/** Nodes and edges together. Laying out more would hold the tab for seconds. */
const MAX_ELEMENTS = 600;

interface GraphProps {
  nodes: Span[];
  critical: Outline['critical'];
  selected: string;
  onSelect: (key: string) => void;
}

/** From its first start, since a node exists from the graph's submit. */
function noteOf({ task, segments, end }: Span): string {
  const began = segments.find(({ phase }) => phase === 'running')?.start;
  return task.state === 'succeeded' && began && end !== Infinity ? formatDuration(end - began) : task.state;
}

/** One that is wider than its frame opens at its middle. */
function centre(frame: HTMLElement | null): void {
  frame?.scrollTo({ left: (frame.scrollWidth - frame.clientWidth) / 2 });
}

function Drawn({ nodes, critical, selected, onSelect }: GraphProps) {
  // As text, so that it is laid out again only when its shape changes, and not with each change of state.
  const shape = JSON.stringify(nodes.map(({ task: { id, after = [] } }) => ({ id, after })));
  const { width, height, places, edges } = useMemo(() => draw(JSON.parse(shape) as Shape[]), [shape]);
  // Each node of the path with the one before it. An edge that skips part of the path is not on it.
  const path = [...critical].filter((span) => nodes.includes(span));
  const before = new Map(path.map(({ key }, index) => [key, path[index + 1]?.key]));

  return (
    <div ref={centre} className="graph" role="group" aria-label="Graph">
      <div style={{ width, height }}>
        <svg width={width} height={height} aria-hidden>
          <marker
            id="graph-arrow"
            viewBox="0 0 8 8"
            refX="8"
            refY="4"
            orient="90"
            markerWidth="8"
            markerHeight="8"
            markerUnits="userSpaceOnUse"
          >
            <path d="M0,0 8,4 0,8z" />
          </marker>
          {edges.map(({ from, to, curve }) => (
            <path key={from + to} className="graph-edge" d={curve} data-critical={before.get(to) === from} />
          ))}
        </svg>
        {nodes.map((node) => {
          const { icon: Icon, tone, name, note } = labelOfTask(node.task);
          return (
            <button
              key={node.key}
              type="button"
              className="graph-node"
              data-tone={tone}
              aria-pressed={node.key === selected}
              style={{ ...NODE, ...places.get(node.key) }}
              onClick={() => onSelect(node.key)}
            >
              <Icon className={node.task.state === 'running' ? 'spin' : undefined} />
              <strong className="truncate">{name}</strong>
              <span className="muted small truncate">
                {noteOf(node)} · {note}
              </span>
            </button>
          );
        })}
      </div>
    </div>
  );
}

export default function GraphView(props: GraphProps) {
  const { nodes } = props;
  const edges = nodes.reduce((sum, { task }) => sum + (task.after?.length ?? 0), 0);
  const size = `${plural(nodes.length, 'node')} and ${plural(edges, 'edge')}`;
  if (nodes.length + edges > MAX_ELEMENTS) {
    return (
      <Empty icon={Workflow} title="This graph is too large to draw">
        <p>It has {size}. The timeline shows every node.</p>
      </Empty>
    );
  }
  return (
    <>
      <Drawn {...props} />
      <p className="view-foot">{size}. The critical path is drawn in colour.</p>
    </>
  );
}
