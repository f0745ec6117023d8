import { createInterface, emitKeypressEvents, type Interface, type Key } from 'node:readline';
import { PassThrough } from 'node:stream';
import { paint, printable } from '../terminal.js';

const { stdin, stdout } = process;
const BRACKETED_PASTE = { on: '\x1b[?2004h', off: '\x1b[?2004l' };
/** Stands for a line break in the draft, which readline can edit only as one line. */
const BREAK = '↵';
/** A longer paste is shown by a label, since a draft that is taller than the screen cannot be redrawn. */
const SHOWN_PASTE_CHARS = 400;

export interface Reader {
  /** What Tab may complete the last word to. */
  completions: () => string[];
  onLine: (line: string) => void;
  onClose: () => void;
}

/** A line editor that stays below whatever is printed, with a status row above it. */
export class Prompt {
  /** Set while it is open. */
  private editor?: Interface;
  private note = '';
  private pasted?: string;
  private readonly longPastes = new Map<string, string>();

  constructor(private readonly label: string) {}

  open(reader: Reader): void {
    // Readline gets its keys from `press`, so that a paste of several lines is one message.
    const input = Object.assign(new PassThrough(), {
      setRawMode: (isRaw: boolean) => stdin.setRawMode(isRaw),
    });
    const editor = createInterface({ input, output: stdout, terminal: true, historySize: 100 });
    this.editor = editor;
    editor.on('SIGINT', () => (editor.line ? discardDraft(editor) : editor.close()));
    editor.on('SIGCONT', () => stdout.write(BRACKETED_PASTE.on));
    editor.on('close', () => {
      this.editor = undefined;
      stdout.write(eraseUp(editor.getCursorPos().rows) + BRACKETED_PASTE.off);
      stdin.pause();
      reader.onClose();
    });
    emitKeypressEvents(stdin);
    stdin.on('keypress', (text: string | undefined, key: Key) => this.press(text ?? '', key, reader));
    stdin.on('end', () => this.close());
    stdout.write(BRACKETED_PASTE.on);
    this.drawPrompt(editor);
  }

  print(text: string): void {
    this.redraw(`${text}\n`);
  }

  setNote(note: string): void {
    if (note === this.note) return;
    this.note = note;
    this.redraw('');
  }

  close(): void {
    this.editor?.close();
  }

  private press(text: string, key: Key, reader: Reader): void {
    const { editor } = this;
    if (!editor) return;
    if (key.name === 'paste-start') this.pasted = '';
    else if (key.name === 'paste-end') this.insertPasted(editor);
    else if (this.pasted !== undefined) this.pasted += text;
    else if (key.name === 'tab') complete(editor, reader.completions());
    else if (key.name === 'return' && key.meta) editor.write(BREAK);
    else if (key.name === 'return' || key.name === 'enter') reader.onLine(this.expand(takeDraft(editor)));
    else editor.write(text, key);
  }

  private insertPasted(editor: Interface): void {
    const text = (this.pasted ?? '').replace(/\r\n?/g, '\n');
    this.pasted = undefined;
    if (text.length <= SHOWN_PASTE_CHARS) {
      editor.write(printable(text).replaceAll('\n', BREAK));
      return;
    }
    const label = `[paste ${this.longPastes.size + 1}: ${text.length} characters]`;
    this.longPastes.set(label, text);
    editor.write(label);
  }

  private expand(draft: string): string {
    return draft
      .replaceAll(BREAK, '\n')
      .replace(/\[paste [^[\]]+\]/g, (label) => this.longPastes.get(label) ?? label);
  }

  private redraw(above: string): void {
    if (!this.editor) {
      stdout.write(above);
      return;
    }
    const { rows } = this.editor.getCursorPos();
    // Readline climbs as many rows as its cursor was down before it draws, so it is left that many blank ones.
    stdout.write(eraseUp(rows) + above + '\n'.repeat(rows));
    this.drawPrompt(this.editor);
  }

  private drawPrompt(editor: Interface): void {
    editor.setPrompt(`${paint('dim', this.note)}\n${this.label}`);
    editor.prompt(true);
  }
}

/** Takes it off the screen too, since the room shows it in its proper place. */
function takeDraft(editor: Interface): string {
  const { line } = editor;
  editor.write(null, { name: 'end' });
  const rows = editor.getCursorPos().rows + 1;
  editor.write(null, { name: 'return' });
  stdout.write(eraseUp(rows));
  editor.prompt();
  return line;
}

function discardDraft(editor: Interface): void {
  editor.write(null, { name: 'end' });
  editor.write(null, { ctrl: true, name: 'u' });
}

/** Readline's own completion would keep the case that was typed, and print lists over the conversation. */
function complete(editor: Interface, words: string[]): void {
  const typed = /[^\s@]+$/.exec(editor.line.slice(0, editor.cursor))?.[0] ?? '';
  const word = typed && words.find((each) => each.toLowerCase().startsWith(typed.toLowerCase()));
  if (!word) return;
  for (let left = Array.from(typed).length; left > 0; left--) editor.write(null, { name: 'backspace' });
  editor.write(word);
}

function eraseUp(rows: number): string {
  return `${rows > 0 ? `\x1b[${rows}A` : ''}\r\x1b[J`;
}
