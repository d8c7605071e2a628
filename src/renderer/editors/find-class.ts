import type { LabelClass } from '../../main/api/contract';

/** The class that a spelling would be taken for. */
export function findClass(classes: LabelClass[], spelling: string): LabelClass | undefined {
  const isSpelled = (name: string): boolean => name.toLowerCase() === spelling.toLowerCase();
  return (
    classes.find(({ name }) => name === spelling) ??
    classes.find(({ name }) => isSpelled(name)) ??
    classes.find(({ aliases }) => aliases.some(isSpelled))
  );
}
