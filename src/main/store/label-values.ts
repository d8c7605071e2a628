// Labels as the record keeps them: canonical, as JSON, and compared by a hash.
import { hash } from 'node:crypto';
import { canonical, type Label, type LabelOf } from '../domain/labels/label';

/** It names classes by id, so that a rename rewrites nothing. */
export type StoredLabel = LabelOf<number>;

type AnyLabel = LabelOf<string | number>;

const hashes = new WeakMap<AnyLabel, string>();

/** The same for labels that say the same. */
export function hashOf(label: AnyLabel): string {
  const known = hashes.get(label) ?? hash('sha256', JSON.stringify(canonical(label)), 'base64');
  hashes.set(label, known);
  return known;
}

export function isSameLabel<One extends AnyLabel>(
  one: One | null | undefined,
  other: One | null | undefined,
): boolean {
  return one && other ? one === other || hashOf(one) === hashOf(other) : !one && !other;
}

export function labelJson(label: AnyLabel | null | undefined): string | null {
  return label ? JSON.stringify(label) : null;
}

/** Gives one value for all equal canonical labels, so that what is worked out from it is worked out once. */
export function labelSharer(): (label: Label) => Label {
  const shared = new Map<string, Label>();
  return (label) => {
    const json = JSON.stringify(label);
    if (!shared.has(json)) shared.set(json, label);
    return shared.get(json) as Label;
  };
}
