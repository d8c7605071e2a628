export async function timed<Result>(work: () => Promise<Result>): Promise<[seconds: number, Result]> {
  const started = performance.now();
  const result = await work();
  return [(performance.now() - started) / 1000, result];
}

export function report(what: string, seconds: number, note = ''): void {
  const time = seconds < 1 ? `${(1000 * seconds).toFixed(0)} ms` : `${seconds.toFixed(1)} s`;
  console.log(`${what.padEnd(64)} ${time.padStart(8)}  ${note}`);
}

export function rate(images: number, seconds: number): string {
  return `${(images / seconds).toFixed(1)} images a second`;
}
