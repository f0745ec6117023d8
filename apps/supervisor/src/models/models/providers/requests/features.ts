// The parts of a request that a model may refuse. Its name often says nothing of which, but a refusal does, and is free.
import { Fault, type FaultName } from '../../faults.js';

/** How providers word the refusal of each. The first that matches, and that the request has, is left out. */
const REFUSALS = {
  'chat completions': /v1\/responses|Responses API/i,
  max_tokens: /max_completion_tokens/,
  'encrypted reasoning': /encrypted content is not supported/i,
  'unsigned calls': /missing a thought_signature/i,
  'calls without reasoning': /reasoning_content.*(passed back|is missing)|missing.*reasoning_content/i,
  state: /signature|encrypted.content|item .*reasoning|input\[\d+\]\.id/i,
  reasoning: /reasoning_content|(property '|\.assistant\.)reasoning\b/,
  sampling:
    /(temperature|top_p|penalty).*(support|deprecated|only)|unsupported.*(temperature|top_p|penalty)/i,
  'template arguments': /chat_template_kwargs/,
  'strict tools': /strict|tools\.\d+\.(custom|input_schema)/i,
  'cache marks': /cache_control/,
  'block binding': /block_binding|thinking-binding/,
  format: /response_?(json_?)?(format|schema)|\.format\b|json_schema|grammar|too many states|too complex/i,
  'any effort':
    /(unsupported|unknown|unrecognized) (parameter|request argument)[^.]*reasoning|not support thinking/i,
  effort: /effort|think|(unsupported|invalid) value: '(none|minimal|low|medium|high)'/i,
  // Some servers do not say what they dislike.
  'fields for effort': /^HTTP 4(00|22)\b/,
  'request as written': /^HTTP 4(00|22)\b|template|jinja/i,
};
export type Feature = keyof typeof REFUSALS;

/** These depend on what one request holds, and say nothing of the next. */
const OF_ONE_REQUEST: Feature[] = ['state', 'format', 'strict tools', 'request as written'];

const REFUSING: FaultName[] = ['rejected', 'unknown_model', 'server_error'];

export interface Refusal {
  /** The feature, with its variant. */
  key: string;
  isLasting: boolean;
}

/** Decides which features go into one request, and notes them. */
export class Features {
  private readonly used = new Map<Feature, string>();

  constructor(private readonly refused: ReadonlySet<string>) {}

  /** False if the model has refused it. A feature's variants are refused one by one. */
  use(feature: Feature, variant: unknown = ''): boolean {
    const key = `${feature} ${JSON.stringify(variant)}`;
    if (this.refused.has(key)) return false;
    this.used.set(feature, key);
    return true;
  }

  /** The first way to ask for an effort that the model has not refused. */
  nearestEffort<Way>(ways: Way[]): Way | undefined {
    if (ways.length === 0 || !this.use('any effort')) return undefined;
    return ways.find((way) => this.use('effort', way));
  }

  /** The feature of this request that the error refuses, if any. Only an HTTP error counts, since that is not billed. */
  refusalIn(error: unknown): Refusal | undefined {
    if (!(error instanceof Fault) || !REFUSING.includes(error.name)) return undefined;
    if (!error.message.startsWith('HTTP ')) return undefined;
    for (const [feature, pattern] of Object.entries(REFUSALS) as [Feature, RegExp][]) {
      const key = this.used.get(feature);
      if (key && pattern.test(error.message)) return { key, isLasting: !OF_ONE_REQUEST.includes(feature) };
    }
    return undefined;
  }
}
