const MESSAGE_CHARS = 1024 * 1024;

/** Joins the frames sent in one turn of the event loop into as few socket messages as it can. */
export class FrameSender {
  private pending: string[] = [];
  private pendingChars = 0;

  constructor(private readonly socket: { send(message: string): void }) {}

  send(frame: object): void {
    const text = JSON.stringify(frame);
    if (this.pending.length === 0) setImmediate(() => this.flush());
    this.pending.push(text);
    this.pendingChars += text.length;
    if (this.pendingChars > MESSAGE_CHARS) this.flush();
  }

  flush(): void {
    if (this.pending.length === 0) return;
    this.socket.send(`[${this.pending.join(',')}]`);
    this.pending = [];
    this.pendingChars = 0;
  }
}
