const WIDTH = 24;

/** One line that redraws itself. It writes nothing unless its stream is a terminal. */
export class ProgressBar {
  constructor(
    private readonly title: string,
    private readonly total: number,
    private readonly stream: NodeJS.WriteStream = process.stderr,
  ) {}

  show(done: number): void {
    const full = Math.floor((WIDTH * done) / this.total);
    this.draw(`${this.title} ${'█'.repeat(full)}${'░'.repeat(WIDTH - full)} ${done}/${this.total}`);
  }

  clear(): void {
    this.draw('');
  }

  private draw(line: string): void {
    // A line that wraps could not be drawn over.
    if (this.stream.isTTY) this.stream.write(`\r${line.slice(0, (this.stream.columns || 80) - 1)}\x1b[K`);
  }
}
