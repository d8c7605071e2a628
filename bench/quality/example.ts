import type { Label } from '../../src/main/domain/labels/label';
import type { Pixels } from '../../src/main/images/pixels';

/** An image, or a row of a table. In a set of tags, every `label` is 0. */
export type Example = { id: string; label: number; tags?: string[] } & (
  | { pixels(): Promise<Pixels> }
  | { row: number[] }
);

export function labelOf({ label, tags = [String(label)] }: Example): Label {
  return { tags, objects: [] };
}
