import type { Mark } from '../boxes/marks';

/** Those that are filled in, by name. A checkbox may have several values. */
export type Attributes = Map<string, string[]>;

/** What any version of VIA says of an image or a frame. Its shapes have no class yet. */
export interface ViaFile {
  name: string;
  attributes: Attributes;
  regions: { shape: Mark; attributes: Attributes }[];
}

export function filledAttributes(given: [name: string, values: string[]][]): Attributes {
  const trimmed = given.map(
    ([name, values]) => [name, values.flatMap((value) => value.trim() || [])] as const,
  );
  return new Map(trimmed.filter(([, values]) => values.length > 0));
}
