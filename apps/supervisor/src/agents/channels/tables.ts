import type { Tables } from '../../platform/index.js';
import { ChannelRow } from './channel.entity.js';
import { ENCRYPTED_MESSAGE } from './message-store.js';
import { SubjectMessages } from './subject-messages.js';

export const CHANNEL_TABLES: Tables = {
  channel_messages: {
    task: { keptBecause: 'A message outlives the task that sent it.' },
    subject: { handledBy: SubjectMessages },
    encrypted: { data: ENCRYPTED_MESSAGE },
  },
  channels: { task: null, subject: null, encrypted: null, entity: ChannelRow },
  present_agents: { task: null, subject: null, encrypted: null },
};
