// What agents share: memory, channels, the board, claims, auctions and rooms.
export { AllocationModule } from './allocation/index.js';
export { BoardModule, BoardRow, SEALED_BOARD } from './board/index.js';
export {
  ChannelRow,
  ChannelsModule,
  MessageRemoval,
  MessageStore,
  SEALED_MESSAGES,
} from './channels/index.js';
export { ClaimsModule } from './claims/index.js';
export {
  Forgetting,
  MEMORY_ENTITIES,
  MemoryModule,
  MemoryReads,
  SEALED_MEMORIES,
  SEALED_VECTORS,
  Shelves,
} from './memory/index.js';
export { RoomNotes, RoomsModule, SEALED_PRESENCE, SEALED_ROOMS } from './rooms/index.js';
