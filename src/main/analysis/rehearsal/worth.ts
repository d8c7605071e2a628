// How many random labels a batch is worth: the measure that users pay in.

/** By rising size. */
export type RandomCurve = [size: number, accuracy: number][];

/** The size at which random picks first reach an accuracy. Beyond the curve's ends it says no more than those. */
export function randomPicksFor(curve: RandomCurve, accuracy: number): { size: number; isFloor: boolean } {
  const reached = curve.findIndex(([, own]) => own >= accuracy);
  if (reached < 0) return { size: curve[curve.length - 1][0], isFloor: true };
  if (reached === 0) return { size: curve[0][0], isFloor: false };
  const [[fewer, worse], [more, better]] = [curve[reached - 1], curve[reached]];
  // The curve is straighter against the log of the labels, and reading it so gives the lower figure.
  return { size: fewer * (more / fewer) ** ((accuracy - worse) / (better - worse)), isFloor: false };
}
