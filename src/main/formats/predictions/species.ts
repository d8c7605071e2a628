/** Whether the project has a class of that name. */
export type IsClass = (name: string) => boolean;

/** A box takes its species, unless the project has only the detector's wider class, such as "animal". */
export function speciesOrWider(species: string, wider: string, isClass: IsClass): string {
  return isClass(wider) && !isClass(species) ? wider : species;
}
