// The ids in a reply name the step that holds it, so a reference to one needs no index.
import { randomBytes, randomUUID } from 'node:crypto';

const ID =
  /^[a-z]+_([\da-f]{8})([\da-f]{4})([\da-f]{4})([\da-f]{4})([\da-f]{12})([\da-f]{12})([\da-f]{0,6})$/;

export class ReplyId {
  private constructor(
    readonly taskId: string,
    private readonly suffix: string,
  ) {}

  static create(taskId: string = randomUUID()): ReplyId {
    return new ReplyId(taskId, randomBytes(6).toString('hex'));
  }

  /** `index` is set for the id of an item. Undefined for an id that is not the gateway's. */
  static parse(id: string): { reply: ReplyId; index?: number } | undefined {
    const match = ID.exec(id);
    if (!match) return undefined;
    const [suffix = '', index] = match.slice(6);
    return {
      reply: new ReplyId(match.slice(1, 6).join('-'), suffix),
      index: index ? parseInt(index, 16) : undefined,
    };
  }

  get step(): string {
    return `model call ${this.suffix}`;
  }

  /** `prefix` is such as `resp_`. */
  with(prefix: string, index?: number): string {
    return `${prefix}${this.taskId.replaceAll('-', '')}${this.suffix}${index?.toString(16) ?? ''}`;
  }
}
