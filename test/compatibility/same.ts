import { stringify } from 'safe-stable-stringify';

/** Of JSON values. Node's deep equality tells apart objects made inside and outside Jest's sandbox. */
export const isSame = (one, other) => stringify(one) === stringify(other);
