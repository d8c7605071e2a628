import type { LabelClass } from '../../main/api/contract';

const MOST_OFFERED = 8;

/** The classes that start with the text, and then those that have it within them. They keep their order. */
export function completionsOf(text: string, classes: LabelClass[]): string[] {
  const placeIn = (name: string): number => name.toLowerCase().indexOf(text.toLowerCase());
  const names = classes.map(({ name }) => name);
  return [...names.filter((name) => placeIn(name) === 0), ...names.filter((name) => placeIn(name) > 0)];
}

/** Enter takes the first. That is just what was typed, since a longer name may be of quite another class. */
export function classesFor(typed: string, classes: LabelClass[], mayAdd: boolean): string[] {
  const text = typed.trim();
  const meant = findClass(classes, text)?.name ?? (mayAdd && text ? text : []);
  return [...new Set([meant, completionsOf(text, classes)].flat())].slice(0, MOST_OFFERED + 1);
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
