import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { sort } from 'd3-array';
import { z } from 'zod';
import type { Work } from '../../common/control/work';
import { homeFolder } from '../../common/files/paths';

/** Rounding, and a close tie between two tokens to merge, stay below this. A wrong operator does not. */
const LARGEST_ERROR = 0.05;
/** A provider may have failed only because another program had filled the GPU. */
const RETRY_AFTER_MS = 24 * 3600_000;

const Measurement = z.union([
  /** `error` is how far its worst row is from the CPU's, as a share of that row's length. */
  z.object({ provider: z.string(), imagesPerSecond: z.number(), error: z.number() }),
  z.object({ provider: z.string(), failure: z.string() }),
]);
const Trial = z.object({ time: z.number(), cpuImagesPerSecond: z.number(), others: z.array(Measurement) });

export type Measurement = z.infer<typeof Measurement>;
export type Trial = z.infer<typeof Trial>;

const trialsFolder = (): string => join(homeFolder(), 'provider-trials');

/** Those that are right and beat the CPU, the fastest first, and then the CPU. `key` stands for the machine and the model. */
export async function chooseProviders(
  key: string,
  runTrial: () => Promise<Trial>,
  notify: Work['notify'],
): Promise<string[]> {
  const file = join(trialsFolder(), `${key}.json`);
  const saved = await savedTrial(file);
  if (saved) return winnersOf(saved);
  const trial = await runTrial();
  // Where nothing can be saved, the next run just has a trial of its own.
  await writeFile(file, JSON.stringify(trial)).catch(() => {});
  notify(describeTrial(trial));
  return winnersOf(trial);
}

export function forgetTrials(): Promise<void> {
  return rm(trialsFolder(), { recursive: true, force: true });
}

async function savedTrial(file: string): Promise<Trial | undefined> {
  const trial = await readFile(file, 'utf8')
    .then((text) => Trial.parse(JSON.parse(text)))
    .catch(() => undefined);
  const mayHaveRecovered =
    trial?.others.some((other) => 'failure' in other) && Date.now() - trial.time > RETRY_AFTER_MS;
  return mayHaveRecovered ? undefined : trial;
}

function winnersOf({ cpuImagesPerSecond, others }: Trial): string[] {
  const winners = others
    .filter((other) => 'error' in other)
    .filter(({ error, imagesPerSecond }) => error <= LARGEST_ERROR && imagesPerSecond > cpuImagesPerSecond);
  return [...sort(winners, ({ imagesPerSecond }) => -imagesPerSecond).map(({ provider }) => provider), 'cpu'];
}

function describeTrial(trial: Trial): string {
  const outcomes = trial.others.map((other) => {
    if ('failure' in other) return `${other.provider} failed (${other.failure})`;
    return other.error <= LARGEST_ERROR
      ? `${other.provider} had ${(other.imagesPerSecond / trial.cpuImagesPerSecond).toFixed(1)} times the CPU's speed`
      : `${other.provider} gave other numbers than the CPU`;
  });
  return `This model runs on ${winnersOf(trial)[0]} here: ${outcomes.join('; ')}.`;
}
