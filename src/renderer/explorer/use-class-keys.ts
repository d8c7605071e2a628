import { useState } from 'react';

const DIGITS = [...'1234567890'];

/** Gives classes the digits. One keeps its digit while it exists, since hands learn them. */
export function withClassKeys(earlier: Map<string, string>, classes: string[]): Map<string, string> {
  // A class that is named by a digit has that one.
  const keys = new Map(classes.filter((name) => DIGITS.includes(name)).map((name) => [name, name]));
  const isFree = (digit: string): boolean => ![...keys.values()].includes(digit);
  for (const [name, digit] of earlier) if (classes.includes(name) && isFree(digit)) keys.set(name, digit);
  for (const name of classes) {
    const digit = keys.get(name) ?? DIGITS.find(isFree);
    if (digit) keys.set(name, digit);
  }
  return keys;
}

export function useClassKeys(classes: Record<string, number>): Map<string, string> {
  const [held, setHeld] = useState({ classes: {}, keys: new Map<string, string>() });
  if (held.classes !== classes) setHeld({ classes, keys: withClassKeys(held.keys, Object.keys(classes)) });
  return held.keys;
}
