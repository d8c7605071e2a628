import type { MouseEvent } from 'react';

/** For a button after whose click another image is in its place. The second click of a double one would act on that. */
export function onFirstClick(action: () => void): (event: MouseEvent) => void {
  return ({ detail }) => void (detail < 2 && action());
}
