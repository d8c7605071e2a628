import { Group, Progress as Bar, type ProgressProps } from '@mantine/core';
import { describeTimeLeft, type Progress } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { SmallPrint } from '../components/text';
import { JobRunner } from '../engine/runner';
import { useObserved } from '../observable';

interface Props {
  name: string;
  runner: JobRunner;
  stop?: () => void;
}

/** The progress of work that the window goes on beside. Nothing while there is none. */
export function Activity({ name, runner, stop = runner.stop }: Props) {
  const progress = useObserved(runner.progress);
  if (!progress) return null;
  return (
    <Group role="group" aria-label={name} gap="xs" wrap="nowrap" miw={0}>
      <ProgressBar progress={progress} w={72} flex="none" size="sm" />
      <SmallPrint w={230} ta="left" truncate>
        {withTimeLeft(progress.stage, progress)}
      </SmallPrint>
      <SmallButton variant="subtle" color="gray" c="dimmed" size="compact-xs" flex="none" onClick={stop}>
        Stop
      </SmallButton>
    </Group>
  );
}

export function ProgressBar({ progress, ...look }: { progress: Progress } & Partial<ProgressProps>) {
  const { stage, done, total } = progress;
  const value = total ? (100 * done) / total : 100;
  return <Bar aria-label={stage} value={value} animated={!total} transitionDuration={0} {...look} />;
}

export function withTimeLeft(text: string | false, { secondsLeft }: Progress): string {
  return [text, secondsLeft && describeTimeLeft(secondsLeft)].filter(Boolean).join(' · ');
}
