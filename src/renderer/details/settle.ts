/** So that a held arrow key does not ask about every image on the way. */
export const SETTLE_MS = 120;
