import { Injectable } from '@nestjs/common';
import type { ErasurePass, Subject, SubjectData } from '../../platform/index.js';
import { MessageCleaner } from './message-cleaner.js';
import { MessageStore } from './message-store.js';

@Injectable()
export class SubjectMessages implements SubjectData {
  readonly stage = 'messages';
  readonly field = 'messages';

  constructor(
    private readonly messages: MessageStore,
    private readonly cleaner: MessageCleaner,
  ) {}

  export({ tenant, subject }: Subject): AsyncIterable<object> {
    return this.messages.ofSubject(tenant, subject);
  }

  async erase({ tenant, subject }: Subject): Promise<ErasurePass> {
    return { count: await this.cleaner.erase(tenant, subject) };
  }
}
