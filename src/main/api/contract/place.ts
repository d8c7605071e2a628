/** Where the page is. Its address holds this, so that it outlives a reload and a restart of the engine. */
export interface Place {
  project?: string;
  step?: string;
  view?: string;
  /** What is being labeled or reviewed, in the step's place. */
  sitting?: string;
}

export function placeToHash({ project, step, view, sitting }: Place): string {
  return project
    ? `#${new URLSearchParams({ project, ...(step && { step }), ...(view && { view }), ...(sitting && { sitting }) }).toString()}`
    : '';
}

export function placeFromHash(hash: string): Place {
  return Object.fromEntries(new URLSearchParams(hash.replace(/^#/, '')));
}
