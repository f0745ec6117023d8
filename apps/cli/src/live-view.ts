import type { Task, TaskEvent } from '#client';
import { shorten } from '#protocol';
import { describeEvent, timeTaken } from './describe.js';
import { paint, printable } from './terminal.js';

const { stderr } = process;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 80;
const CLEAR_LINE = '\r\x1b[K';

/** Shows a task on stderr as it runs: its events, and on a terminal a status line that stays below them. */
export class LiveView {
  private readonly began = Date.now();
  private readonly timer = stderr.isTTY ? setInterval(() => this.drawStatus(), FRAME_MS) : undefined;
  private status = 'queued';
  private lastReason?: string;
  /** Streamed text has left the cursor within a line. */
  private midLine = false;

  constructor(private readonly task: Task) {
    this.print(paint('dim', `${task.agent} ${task.id}`, stderr));
  }

  showEvent(event: TaskEvent): void {
    if (event.type === 'text') return this.printText(printable(event.data.text));
    if (event.type === 'started') this.status = 'running';
    if (event.type === 'retrying') this.status = 'queued';
    if (event.type === 'progress' && this.timer)
      this.status = `running, ${describeEvent(event).replace(/\s+/g, ' ')}`;
    else if (['progress', 'log', 'retrying', 'reset'].includes(event.type))
      this.print(`  ${describeEvent(event)}`);
  }

  get isQueued(): boolean {
    return this.status === 'queued';
  }

  /** Says why the task waits, once for each kind of reason. */
  showReason({ reason }: Task): void {
    if (reason && reason.code !== this.lastReason)
      this.print(`  ${'waiting'.padEnd(9)} ${printable(reason.message)}`);
    this.lastReason = reason?.code;
  }

  showEnd(task: Task): void {
    const mark = task.state === 'succeeded' ? paint('green', '✔', stderr) : paint('red', '✘', stderr);
    const time = task.startedAt ? ` in ${timeTaken(task)}` : '';
    this.print(`${mark} ${task.agent} ${task.state}${time} (${task.mode})`);
    if (task.error) this.print(printable(`${task.error.code}: ${task.error.message}`));
  }

  close(): void {
    clearInterval(this.timer);
    if (this.timer && !this.midLine) stderr.write(CLEAR_LINE);
  }

  private print(line: string): void {
    this.printText(`${this.midLine ? '\n' : ''}${line}\n`);
  }

  private printText(text: string): void {
    if (!text) return;
    stderr.write((this.timer && !this.midLine ? CLEAR_LINE : '') + text);
    this.midLine = !text.endsWith('\n');
  }

  private drawStatus(): void {
    if (this.midLine) return;
    const elapsedMs = Date.now() - this.began;
    const frame = SPINNER[Math.floor(elapsedMs / FRAME_MS) % SPINNER.length] ?? '';
    const line = `${frame} ${this.task.agent} ${this.status} ${(elapsedMs / 1000).toFixed(1)}s`;
    stderr.write(CLEAR_LINE + shorten(line, Math.max(20, stderr.columns - 1)));
  }
}
