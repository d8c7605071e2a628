import { Button, Stack } from '@mantine/core';
import { Callout } from '../components/Warning';
import { count } from '../format';
import { Thumbnails } from '../pictures/Thumbnails';
import { useWorkbench } from '../workbench/workbench';

const SHOWN = 6;

/** After an exclusion, since the next frame shows what the excluded one does. */
export function BurstOffer() {
  const { restOfBursts, excludeBursts, leaveBursts } = useWorkbench().edits;
  if (restOfBursts.length === 0) return null;
  return (
    <Callout
      role="status"
      aria-label="The rest of the burst"
      withCloseButton
      closeButtonLabel="Leave the rest of the burst"
      styles={{ message: { fontSize: 13 }, body: { minWidth: 0 } }}
      onClose={leaveBursts}
    >
      <Stack gap={6} maw={320}>
        What you excluded is part of a burst. {count(restOfBursts.length, 'more image')} of it can still be
        sent.
        <Thumbnails ids={restOfBursts.slice(0, SHOWN)} columns={SHOWN} />
        <Button size="xs" aria-keyshortcuts="B" onClick={excludeBursts}>
          Exclude the whole burst
        </Button>
      </Stack>
    </Callout>
  );
}
