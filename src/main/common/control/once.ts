/** Calls `compute` when its result is first asked for, and never again. */
export function once<Result extends object>(compute: () => Result): () => Result {
  let result: Result | undefined;
  return () => (result ??= compute());
}

/** Keeps the last result for each owner, such as a database, for as long as its state is the same. */
export function remembered<Owner extends object, Result>(
  stateOf: (owner: Owner) => unknown,
  compute: (owner: Owner) => Result,
  mayKeep: (owner: Owner) => boolean = () => true,
): (owner: Owner) => Result {
  const known = new WeakMap<Owner, { state: unknown; result: Result }>();
  return (owner) => {
    const [state, last] = [stateOf(owner), known.get(owner)];
    if (last && last.state === state) return last.result;
    const result = compute(owner);
    if (mayKeep(owner)) known.set(owner, { state, result });
    return result;
  };
}
