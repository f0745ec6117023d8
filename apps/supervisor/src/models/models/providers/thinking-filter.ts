// Some servers leave a model's thinking in its text, between tags. This takes it out, of a stream or of a whole reply.

const TAGS = [
  { open: '<think>', close: '</think>' },
  { open: '<thinking>', close: '</thinking>' },
  { open: '<thought>', close: '</thought>' },
  { open: '[THINK]', close: '[/THINK]' },
] as const;
const [{ open: OPEN, close: CLOSE }] = TAGS;

export interface ThinkingHints {
  /** Whether the model can have a template that opens the tag. If not, a lone closing tag is a part of the answer. */
  mayOpenInPrompt: boolean;
  /** The model's template is expected to end the prompt with the opening tag, so that the reply begins as thinking. */
  opensInPrompt: boolean;
  /** Whether the prompt has this tag, which the answer may then be quoting. */
  isInPrompt: (tag: string) => boolean;
}

const count = (text: string, part: string) => text.split(part).length - 1;

/** Whether a closing tag between these texts ends thinking, and is not a part of an answer that speaks of it. */
function endsThinking(before: string, after: string): boolean {
  if (before.includes(OPEN) || count(before, '```') % 2 === 1) return false;
  if (/\n[ \t]*$/.test(before.slice(-80)) && /^[ \t]*(\r?\n|[{[]|$)/.test(after)) return true;
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const isQuoted = count(line, '`') % 2 === 1 || count(line, '"') % 2 === 1;
  return !isQuoted && !/[ '(]$/.test(line) && !/^[.,;:)]/.test(after);
}

export class ThinkingFilter {
  /** The answer, as far as it is known. */
  text = '';
  thinking = '';
  /** Whether the reply had a closing tag with no opening one. Unset if it does not show what the template does. */
  openedInPrompt?: boolean;
  /** In `unsure`, the text is held back, since it is thinking if a closing tag follows. */
  private state: 'start' | 'thinking' | 'unsure' | 'answer' = 'start';
  private tag: (typeof TAGS)[number] = TAGS[0];
  /** What cannot be judged yet, such as the first half of a tag. */
  private held = '';
  private hasClosed = false;
  private isSeparated = false;

  constructor(
    private readonly hints: ThinkingHints,
    /** Gets each piece of the answer. */
    private readonly onText: (text: string) => void,
  ) {}

  /** The server has sent thinking apart from the text, so the text does not begin within it. */
  noteReasoning(): void {
    this.isSeparated = true;
  }

  push(piece: string): void {
    let rest = piece;
    while (rest) rest = this.step(rest);
  }

  /** `isFinal` unless the reply stopped at its cap or to call a tool, which it may do while it thinks. */
  end(isFinal: boolean): void {
    const { state, held } = this;
    if (state === 'thinking') {
      this.thinking += held;
      // An answer may begin by quoting the tag.
      if (isFinal && !this.hasClosed && this.hints.isInPrompt(this.tag.open))
        this.releaseThinking(this.tag.open);
    } else if (state === 'unsure') {
      this.thinking += held;
      if (isFinal) {
        this.releaseThinking('');
        this.openedInPrompt = false;
      }
    } else if (state === 'start') {
      this.emit(held);
    } else if (!this.hasClosed && !this.isSeparated) {
      this.splitAtLoneClose();
    }
    this.thinking = this.thinking.trim();
  }

  /** Returns what is left of the piece for the next state. */
  private step(piece: string): string {
    if (this.state === 'answer') {
      this.emit(piece);
      return '';
    }
    const text = this.held + piece;
    this.held = '';
    return this.state === 'start' ? this.atStart(text) : this.untilClose(text);
  }

  private atStart(text: string): string {
    const start = text.trimStart();
    const tag = TAGS.find(({ open }) => start.startsWith(open));
    if (tag) {
      [this.tag, this.state] = [tag, 'thinking'];
      return start.slice(tag.open.length);
    }
    if (start.startsWith(CLOSE) && this.loneCloseCounts()) {
      this.hasClosed = true;
      return start.slice(CLOSE.length);
    }
    if (CLOSE.startsWith(start) || TAGS.some(({ open }) => open.startsWith(start))) {
      this.held = this.hasClosed ? start : text;
      return '';
    }
    // Thinking does not begin as JSON or as code.
    const mayBeThinking =
      this.hints.opensInPrompt && !this.hasClosed && !this.isSeparated && !/^[{`]/.test(start);
    this.state = mayBeThinking ? 'unsure' : 'answer';
    return this.hasClosed ? start : text;
  }

  private untilClose(text: string): string {
    const { close } = this.tag;
    const at = text.indexOf(close);
    if (at < 0) {
      this.thinking += text.slice(0, -close.length);
      this.held = text.slice(-close.length);
      return '';
    }
    this.thinking += text.slice(0, at);
    const rest = text.slice(at + close.length);
    if (this.state === 'unsure' && !endsThinking(this.thinking, rest)) {
      this.state = 'answer';
      this.releaseThinking('');
      return text.slice(at);
    }
    if (this.state === 'unsure') this.openedInPrompt = true;
    [this.state, this.hasClosed] = ['start', true];
    return rest;
  }

  private loneCloseCounts(): boolean {
    return this.hints.mayOpenInPrompt && !this.hints.isInPrompt(CLOSE);
  }

  private splitAtLoneClose(): void {
    const at = this.text.indexOf(CLOSE);
    if (at < 0 || !this.loneCloseCounts()) return;
    const [before, after] = [this.text.slice(0, at), this.text.slice(at + CLOSE.length)];
    if (!endsThinking(before, after)) return;
    [this.thinking, this.text, this.openedInPrompt] = [before, after.trimStart(), true];
  }

  private releaseThinking(prefix: string): void {
    const answer = prefix + this.thinking;
    this.thinking = '';
    this.emit(answer);
  }

  private emit(text: string): void {
    this.text += text;
    if (text) this.onText(text);
  }
}
