import { lazy, Suspense } from 'react';
import { Loading, useParam } from '../../ui/index.js';
import { Inspector } from './inspector/inspector.js';
import { LogView } from './logs/log-view.js';
import type { Outline } from './tree/outline.js';
import type { Span } from './tree/spans.js';
import { Waterfall } from './waterfall/waterfall.js';

const GraphView = lazy(() => import('./graph/graph-view.js'));

const TITLES: Record<string, string> = { timeline: 'Timeline', graph: 'Graph', logs: 'Logs' };

const isNode = ({ task, step }: Span) => !step && task.node !== undefined;

/** Those of the graph that the selection is in, or else of the first that the tree has. */
function nodesNear(selected: Span | undefined, { spans }: Outline): Span[] | undefined {
  const isGraph = ({ children: [first] }: Span) => first !== undefined && isNode(first);
  let around = selected;
  while (around && !isGraph(around)) around = around.parent;
  return (around ?? spans.find(isGraph))?.children;
}

/** The tree in one of its views, beside whatever is selected in it. */
export function TaskViews({ outline, clockAheadMs }: { outline: Outline; clockAheadMs: number }) {
  const [asked, setView] = useParam('view');
  const [at, setAt] = useParam('at');
  const selected = at || outline.top.key;
  const nodes = nodesNear(outline.byKey.get(selected), outline);
  const views = ['timeline', ...(nodes ? ['graph'] : []), 'logs'];
  const view = views.includes(asked) ? asked : 'timeline';
  const onSelect = (key: string) => setAt(key === outline.top.key ? '' : key);
  const shared = { outline, clockAheadMs, selected, onSelect };

  return (
    <div className="task-views">
      <section className="card task-view" aria-label="The tree">
        <div className="tabs" role="group" aria-label="View">
          {views.map((name) => (
            <button
              key={name}
              type="button"
              aria-current={name === view && 'page'}
              onClick={() => setView(name)}
            >
              {TITLES[name]}
            </button>
          ))}
        </div>
        {view === 'timeline' && <Waterfall {...shared} />}
        {view === 'logs' && <LogView {...shared} />}
        {view === 'graph' && nodes && (
          <Suspense fallback={<Loading />}>
            <GraphView {...shared} nodes={nodes} critical={outline.critical} />
          </Suspense>
        )}
      </section>
      <Inspector {...shared} />
    </div>
  );
}
