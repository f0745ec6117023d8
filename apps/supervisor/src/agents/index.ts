// What agents share: memory, channels, the board, claims, auctions and rooms.
export { AgentsModule } from './agents.module.js';
export { Allocator } from './allocation/index.js';
export { BoardRow, SEALED_BOARD } from './board/index.js';
export { ChannelRow, MessageRemoval, MessageStore, Questions, SEALED_MESSAGES } from './channels/index.js';
export {
  Forgetting,
  MemoryReads,
  MemoryRow,
  SEALED_MEMORIES,
  SEALED_VECTORS,
  Shelves,
} from './memory/index.js';
export { RoomNotes, SEALED_PRESENCE, SEALED_ROOMS } from './rooms/index.js';
