import type { TaskEvent } from '#protocol/events';
import type { Task, TreeNode } from '#protocol/tasks';
import type { Page } from '#protocol/values';
import { shorten } from '#util/text';
import { fullCost } from './cost.js';
import { describeErrorFully, describeEvent, timeTaken } from './describe.js';
import { paint, printable } from './terminal.js';
import { drawTree } from './tree-drawing.js';

const { stderr } = process;
const FRAME_MS = 100;
const PRINTED = ['progress', 'log', 'retrying', 'reset', 'step'];
/** A descendant that waits for one of these holds up the tree until someone acts. */
const NEEDS_A_PERSON = ['approval', 'signal', 'no_worker', 'budget', 'paused', 'version', 'diverged'];

/** Shows a task on stderr as it runs: its events, and on a terminal its tree, which stays below them. */
export class LiveView {
  private readonly timer = stderr.isTTY ? setInterval(() => this.draw(), FRAME_MS) : undefined;
  private tree: Page<TreeNode>;
  private progress = '';
  private linesDrawn = 0;
  private readonly printedReasons = new Set<string>();
  /** Streamed text has left the cursor within a line. */
  private midLine = false;

  constructor(private readonly task: Task) {
    this.tree = { items: [task], next: null };
    this.print(paint('dim', `${task.agent} ${task.id}`, stderr));
  }

  showEvent(event: TaskEvent): void {
    const isOwn = event.taskId === this.task.id;
    if (event.type === 'text') return isOwn ? this.printText(printable(event.data.text)) : undefined;
    if (event.type === 'progress' && this.timer && isOwn)
      this.progress = describeEvent(event).replace(/\s+/g, ' ');
    else if (isOwn ? PRINTED.includes(event.type) : event.type === 'log') {
      this.print(
        `  ${describeEvent(event)}${isOwn ? '' : paint('dim', ` (…${event.taskId.slice(-6)})`, stderr)}`,
      );
    }
  }

  /** Also prints why a task waits, once for each kind of reason, since a line of the tree may cut off the remedy. */
  showTree(tree: Page<TreeNode>): void {
    this.tree = tree;
    for (const { id, reason } of tree.items) {
      if (!reason || (id !== this.task.id && !NEEDS_A_PERSON.includes(reason.code))) continue;
      const key =
        reason.code === 'approval' || reason.code === 'signal'
          ? reason.message.split('It times out')[0]
          : reason.code;
      if (!key || this.printedReasons.has(key)) continue;
      this.printedReasons.add(key);
      this.print(`  ${'waiting'.padEnd(9)} ${printable(reason.message)}`);
    }
  }

  showEnd(task: Task, tree: Page<TreeNode>): void {
    const mark = task.state === 'succeeded' ? paint('green', '✔', stderr) : paint('red', '✘', stderr);
    const time = task.startedAt ? ` in ${timeTaken(task)}` : '';
    const summary =
      `${mark} ${task.agent} ${task.continuedAs ? 'continued' : task.state}${time} (${task.mode})  ${fullCost(task.usage)}`.trimEnd();
    this.print([summary, ...drawTree(tree).slice(1)].join('\n'));
    if (task.error) this.print(printable(describeErrorFully(task.error)));
  }

  close(): void {
    clearInterval(this.timer);
    stderr.write(this.erase());
  }

  private print(line: string): void {
    this.printText(`${this.midLine ? '\n' : ''}${line}\n`);
  }

  private printText(text: string): void {
    if (!text) return;
    stderr.write(this.erase() + text);
    this.midLine = !text.endsWith('\n');
  }

  /** The codes that take the tree off the screen. */
  private erase(): string {
    const { linesDrawn } = this;
    this.linesDrawn = 0;
    return linesDrawn > 0 ? `\x1b[${linesDrawn}F\x1b[J` : '';
  }

  private draw(): void {
    if (this.midLine) return;
    const lines = [...drawTree(this.tree), this.progress]
      .filter(Boolean)
      .slice(0, Math.max(1, stderr.rows - 2));
    // Wrapping is off meanwhile, so that each takes one row and can be erased.
    const drawing = lines.map((line) => `${shorten(line, Math.max(20, stderr.columns))}\n`).join('');
    stderr.write(`${this.erase()}\x1b[?7l${drawing}\x1b[?7h`);
    this.linesDrawn = lines.length;
  }
}
