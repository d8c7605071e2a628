import { Button, Group, Progress } from '@mantine/core';
import { useSyncExternalStore } from 'react';
import { describeTimeLeft } from '../../main/api/contract';
import { SmallPrint } from '../components/text';
import type { ProgressFeed } from '../engine/background';

/** The progress of work that the window goes on beside. Nothing while there is none. */
export function Activity({ name, feed, stop }: { name: string; feed: ProgressFeed; stop: () => void }) {
  const progress = useSyncExternalStore(feed.subscribe, feed.read);
  if (!progress) return null;
  const { stage, done, total, secondsLeft } = progress;
  return (
    <Group role="group" aria-label={name} gap="xs" wrap="nowrap" miw={0}>
      <Progress
        w={72}
        flex="none"
        size="sm"
        aria-label={stage}
        value={total ? (100 * done) / total : 100}
        animated={!total}
        transitionDuration={0}
      />
      <SmallPrint w={230} ta="left" truncate>
        {[stage, secondsLeft && describeTimeLeft(secondsLeft)].filter(Boolean).join(' · ')}
      </SmallPrint>
      <Button variant="subtle" color="gray" c="dimmed" size="compact-xs" flex="none" onClick={stop}>
        Stop
      </Button>
    </Group>
  );
}
