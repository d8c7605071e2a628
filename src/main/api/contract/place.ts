/** Where the page is. Its address holds this, so that it outlives a reload and a restart of the engine. */
export interface Place {
  project?: string;
  step?: string;
  view?: string;
}

export function placeToHash({ project, step, view }: Place): string {
  return project
    ? `#${new URLSearchParams({ project, ...(step && { step }), ...(view && { view }) }).toString()}`
    : '';
}

export function placeFromHash(hash: string): Place {
  return Object.fromEntries(new URLSearchParams(hash.replace(/^#/, '')));
}
