import type { Tables } from '../../platform/index.js';
import { ENCRYPTED_BOARD_VALUE } from './board.js';
import { BoardRow } from './board.entity.js';

export const BOARD_TABLES: Tables = {
  board: {
    task: null,
    subject: { keptBecause: 'The board is shared, and its values have no subject.' },
    encrypted: { value: ENCRYPTED_BOARD_VALUE },
    entity: BoardRow,
  },
};
