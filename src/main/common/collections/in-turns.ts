/** The first of each list, then the second of each, and so on. */
export function inTurns<T>(lists: T[][]): T[] {
  const turns: T[][] = [];
  for (const list of lists) list.forEach((value, turn) => (turns[turn] ??= []).push(value));
  return turns.flat();
}
