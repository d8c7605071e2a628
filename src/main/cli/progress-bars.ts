import { Presets, SingleBar } from 'cli-progress';
import { describeTimeLeft, type Progress } from '../api/contract';

const LOG_EVERY_MS = 10_000;

export interface ProgressDisplay {
  show(progress: Progress): void;
  stop(): void;
}

/** On standard error: a bar for each stage in a terminal, and a line now and then in a file or a pipe. */
export function progressDisplay(): ProgressDisplay {
  return process.stderr.isTTY ? bars() : lines();
}

function bars(): ProgressDisplay {
  const bar = new SingleBar(
    { format: '{bar} {text}', barsize: 20, linewrap: true, emptyOnZero: true, clearOnComplete: true },
    Presets.shades_classic,
  );
  let shown: string | undefined;
  return {
    show(progress) {
      const text = describe(progress);
      if (progress.stage !== shown) {
        bar.stop();
        bar.start(progress.total ?? 0, 0, { text });
        shown = progress.stage;
      }
      bar.update(progress.done, { text });
    },
    stop() {
      bar.stop();
      shown = undefined;
    },
  };
}

function lines(): ProgressDisplay {
  let last = { stage: '', time: 0 };
  return {
    show(progress) {
      if (progress.stage === last.stage && Date.now() - last.time < LOG_EVERY_MS) return;
      last = { stage: progress.stage, time: Date.now() };
      console.error(describe(progress));
    },
    stop() {},
  };
}

function describe({ stage, done, total, secondsLeft }: Progress): string {
  if (!total || done === 0) return `${stage}…`;
  return `${stage}: ${done}/${total}${secondsLeft ? `, ${describeTimeLeft(secondsLeft)}` : ''}`;
}
