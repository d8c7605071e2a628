import type { LabelClass } from '../../main/api/contract';

const MOST_OFFERED = 8;

/**
 * Enter takes the first. That is the class of this name, or one that it is the start of, or else the text itself as a
 * new class. Those that only have it within them come after.
 */
export function classesFor(typed: string, classes: LabelClass[]): string[] {
  const text = typed.trim();
  const meant = findClass(classes, text)?.name;
  const placeIn = (name: string): number => name.toLowerCase().indexOf(text.toLowerCase());
  const others = classes.map(({ name }) => name).filter((name) => name !== meant);
  const [starting, containing] = [
    others.filter((name) => placeIn(name) === 0),
    others.filter((name) => placeIn(name) > 0),
  ];
  const first =
    meant === undefined
      ? [...starting.slice(0, MOST_OFFERED), ...(text ? [text] : [])]
      : [meant, ...starting];
  return [...first, ...containing].slice(0, MOST_OFFERED + 1);
}

/** The class that a spelling would be taken for. */
export function findClass(classes: LabelClass[], spelling: string): LabelClass | undefined {
  const isSpelled = (name: string): boolean => name.toLowerCase() === spelling.toLowerCase();
  return (
    classes.find(({ name }) => name === spelling) ??
    classes.find(({ name }) => isSpelled(name)) ??
    classes.find(({ aliases }) => aliases.some(isSpelled))
  );
}
