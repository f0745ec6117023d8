import './logs.css';
import { useQuery } from '@tanstack/react-query';
import { Download, ScrollText, X } from 'lucide-react';
import { type KeyboardEvent, useDeferredValue, useEffect, useId, useMemo, useRef, useState } from 'react';
import {
  Button,
  Code,
  download,
  Empty,
  formatCount,
  Json,
  Loaded,
  plural,
  SearchBox,
} from '../../../ui/index.js';
import { taskLogQuery } from '../queries.js';
import { type LogLine, MAX_LINES, type TaskLog } from '../task-log.js';
import { labelOf } from '../tree/labels.js';
import type { Outline } from '../tree/outline.js';
import { rowAfterKey, useRows } from '../use-rows.js';

const ROW_HEIGHT = 24;
const LINE_CHARS = 400;

const clock = new Intl.DateTimeFormat(undefined, {
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  fractionalSecondDigits: 3,
  hourCycle: 'h23',
});

const fieldsOf = ({ data: { fields } }: LogLine) => (fields ? JSON.stringify(fields) : '');

function search(lines: LogLine[], text: string): LogLine[] {
  const searchText = text.trim().toLowerCase();
  return searchText
    ? lines.filter((line) => (line.data.message + fieldsOf(line)).toLowerCase().includes(searchText))
    : lines;
}

interface LinesProps {
  lines: LogLine[];
  outline: Outline;
  picked?: LogLine;
  onPick: (line: LogLine) => void;
  isFollowing: boolean;
  onFollow: (isFollowing: boolean) => void;
}

function Lines({ lines, outline, picked, onPick, isFollowing, onFollow }: LinesProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const { inView, height, reveal } = useRows({ scroller, count: lines.length, rowHeight: ROW_HEIGHT });
  const id = useId();
  useEffect(() => {
    if (isFollowing) scroller.current?.scrollTo({ top: height });
  }, [isFollowing, height]);

  /** Scrolling up stops following the end, and reaching the end resumes it. */
  function onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement) {
    if (scrollHeight - scrollTop - clientHeight < ROW_HEIGHT) onFollow(true);
    else if (scrollTop < lastTop.current) onFollow(false);
    lastTop.current = scrollTop;
  }
  function onKeyDown(event: KeyboardEvent) {
    const index = rowAfterKey(event, picked ? lines.indexOf(picked) : lines.length, lines.length);
    if (index === undefined) return;
    event.preventDefault();
    onPick(lines[index] as LogLine);
    reveal(index);
  }

  return (
    <div
      ref={scroller}
      className="log-lines mono"
      role="listbox"
      aria-label="Log lines"
      aria-activedescendant={
        inView.some(({ index }) => lines[index] === picked) ? `${id}-${picked?.id ?? ''}` : undefined
      }
      tabIndex={0}
      onScroll={(event) => onScroll(event.currentTarget)}
      onKeyDown={onKeyDown}
    >
      <div style={{ height }}>
        {inView.map(({ index, start }) => {
          const line = lines[index] as LogLine;
          const source = outline.byKey.get(line.taskId);
          return (
            <div
              key={line.id}
              id={`${id}-${line.id}`}
              role="option"
              aria-selected={line === picked}
              style={{ top: start }}
              onClick={() => onPick(line)}
            >
              <time className="muted" dateTime={line.at}>
                {clock.format(new Date(line.at))}
              </time>
              <span className="log-source truncate">{source && labelOf(source).name}</span>
              <span className="truncate">
                {line.data.message.slice(0, LINE_CHARS)}{' '}
                <span className="muted">{fieldsOf(line).slice(0, LINE_CHARS)}</span>
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}

function WholeLine({ line: { data, attempt }, onClose }: { line: LogLine; onClose: () => void }) {
  return (
    <div className="log-line">
      <div className="stack">
        <Code label={`the line, of attempt ${attempt}`} text={data.message} />
        {data.fields && <Json label="its fields" value={data.fields} />}
      </div>
      <Button look="quiet" icon={X} aria-label="Close the line" onClick={onClose} />
    </div>
  );
}

interface LogViewProps {
  outline: Outline;
  onSelect: (key: string) => void;
}

function Log({ taskLog, outline, onSelect }: LogViewProps & { taskLog: TaskLog }) {
  const [text, setText] = useState('');
  const [picked, setPicked] = useState<LogLine>();
  const [isFollowing, setFollowing] = useState(true);
  const searchText = useDeferredValue(text);
  const lines = useMemo(() => search(taskLog.lines, searchText), [taskLog.lines, searchText]);

  function pick(line: LogLine) {
    setPicked(line);
    setFollowing(false);
    onSelect(line.taskId);
  }
  function save() {
    const rows = lines.map(
      ({ at, taskId, attempt, data }) => `${JSON.stringify({ at, taskId, attempt, ...data })}\n`,
    );
    download(`${outline.top.key}.jsonl`, new Blob(rows), 'application/jsonl');
  }

  if (taskLog.lines.length === 0) {
    return (
      <Empty icon={ScrollText} title="Nothing has been logged">
        <p>
          What this task and its descendants pass to <code>ctx.log</code> appears here as they do.
        </p>
      </Empty>
    );
  }
  return (
    <>
      <div className="view-tools">
        <SearchBox label="Find in the logs" value={text} onChange={setText} />
        <Button disabled={isFollowing} onClick={() => setFollowing(true)}>
          To the end
        </Button>
        <Button icon={Download} aria-label="Download these lines" onClick={save} />
      </div>
      <Lines
        lines={lines}
        outline={outline}
        picked={picked}
        onPick={pick}
        isFollowing={isFollowing}
        onFollow={setFollowing}
      />
      {picked && <WholeLine line={picked} onClose={() => setPicked(undefined)} />}
      <p className="view-foot">
        {searchText && `${formatCount(lines.length)} of `}
        {plural(taskLog.lines.length, 'line')}
        {!taskLog.isComplete && ', and more on their way'}
        {taskLog.lines.length === MAX_LINES && '. Older ones are left out'}
      </p>
    </>
  );
}

export function LogView(props: LogViewProps) {
  const taskLog = useQuery(taskLogQuery(props.outline.top.key));
  return <Loaded query={taskLog}>{(taskLog) => <Log {...props} taskLog={taskLog} />}</Loaded>;
}
