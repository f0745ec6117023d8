import type {
  LanguageModelV3Content,
  LanguageModelV3Reasoning,
  LanguageModelV3StreamPart,
  LanguageModelV3Text,
  LanguageModelV3ToolCall,
} from '@ai-sdk/provider';
import { isCommentary } from './commentary.js';

type Block = LanguageModelV3Text | LanguageModelV3Reasoning;
type BlockPart = Extract<LanguageModelV3StreamPart, { type: `${Block['type']}-${string}` }>;

const isBlockPart = (part: LanguageModelV3StreamPart): part is BlockPart =>
  /^(text|reasoning)-/.test(part.type);

/** Joins a stream's parts into the content that a whole reply would have had. */
export class ContentBuilder {
  readonly content: LanguageModelV3Content[] = [];
  /** The tool calls, each with as much of its arguments as has come. */
  readonly partialCalls: LanguageModelV3ToolCall[] = [];
  private readonly open = new Map<string, Block>();

  /** Returns the type of the block that the part belongs to, if any. */
  add(part: LanguageModelV3StreamPart): Block['type'] | undefined {
    if (part.type === 'tool-call') this.content.push(part);
    if (part.type === 'tool-input-start')
      this.partialCalls.push({ type: 'tool-call', toolCallId: part.id, toolName: part.toolName, input: '' });
    if (part.type === 'tool-input-delta') {
      const call = this.partialCalls.findLast(({ toolCallId }) => toolCallId === part.id);
      if (call) call.input += part.delta;
    }
    if (!isBlockPart(part)) return undefined;
    const type = part.type.startsWith('text') ? 'text' : 'reasoning';
    const key = `${type} ${part.id}`;
    const block =
      this.open.get(key) ?? this.begin(key, { type: isCommentary(part) ? 'reasoning' : type, text: '' });
    if ('delta' in part) block.text += part.delta;
    for (const [provider, fields] of Object.entries(part.providerMetadata ?? {})) {
      const known = block.providerMetadata;
      block.providerMetadata = { ...known, [provider]: { ...known?.[provider], ...fields } };
    }
    if (part.type.endsWith('-end')) this.open.delete(key);
    return block.type;
  }

  private begin(key: string, block: Block): Block {
    this.open.set(key, block);
    this.content.push(block);
    return block;
  }
}
