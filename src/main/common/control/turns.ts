export type InTurn = <Result>(step: () => Promise<Result>) => Promise<Result>;

/** Each step that is given to the result starts once the one before has ended, well or not. */
export function takingTurns(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (step) => {
    const result = last.then(step);
    last = Promise.allSettled([result]);
    return result;
  };
}
