import { Injectable } from '@nestjs/common';
import type { Message } from '#protocol';
import {
  redactContent,
  redactPrompt,
  Redactor,
  redactTexts,
  secretRedactor,
} from '#telemetry/redaction/index';
import { CredentialReads } from '../../access/index.js';
import { Config } from '../../config/index.js';
import type { ChatParams } from './chat-params.js';
import { redactNative } from './redact-native.js';

async function withoutSecretsInErrors(params: ChatParams): Promise<ChatParams> {
  const messages: Message[] = [];
  for (const message of params.messages) {
    const isError = message.role === 'tool' && message.isError;
    messages.push(
      isError ? { ...message, content: await redactContent(secretRedactor, message.content) } : message,
    );
  }
  return { ...params, messages };
}

/** Redacts what goes to a provider: its task's credentials, the secrets in tools' errors, and more if godmode.yaml asks. */
@Injectable()
export class PromptRedactor {
  constructor(
    private readonly redactor: Redactor,
    private readonly credentials: CredentialReads,
    private readonly config: Config,
  ) {}

  async ofChat(params: ChatParams, taskId: string | undefined): Promise<ChatParams> {
    const credentials = await this.credentials.redactorFor(taskId);
    const redacted = await withoutSecretsInErrors(await redactPrompt(credentials, params));
    const redactors = [credentials, ...(this.config.redactsPrompts ? [this.redactor] : [])];
    const native =
      params.native &&
      (await redactNative(
        params.native,
        redactors.filter(({ isOn }) => isOn),
      ));
    return {
      ...(this.config.redactsPrompts ? await redactPrompt(this.redactor, redacted) : redacted),
      native,
    };
  }

  async ofTexts(texts: string[], taskId: string | undefined): Promise<string[]> {
    const redacted = await redactTexts(await this.credentials.redactorFor(taskId), texts);
    return this.config.redactsPrompts ? redactTexts(this.redactor, redacted) : redacted;
  }
}
