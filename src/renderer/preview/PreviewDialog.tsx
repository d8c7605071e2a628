import { Alert, Button, Group, Loader, Stack, Text } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import { useSyncExternalStore } from 'react';
import { Warning } from '../components/Warning';
import { Dialog } from '../dialogs/Dialog';
import type { ProgressFeed } from '../engine/background';
import { describeFailure } from '../engine/client';
import { useWorkbench } from '../explorer/workbench';
import { OutcomeView } from './OutcomeView';

export function PreviewDialog() {
  const { step, outcome, isWorking, error, feed, show, accept, close } = useWorkbench().preview;
  return (
    <Dialog opened={step !== undefined} onClose={close} title={step?.title} size={640}>
      {step && (
        <Stack gap="sm">
          <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
            {step.text}
          </Text>
          {outcome?.outdated && (
            <Warning>
              The project has changed since the preview, so nothing was saved. This is what would happen now.
            </Warning>
          )}
          {outcome && <OutcomeView outcome={outcome} />}
          {outcome && step.describe?.(outcome)}
          {error && (
            <Alert color="red" icon={<IconAlertCircle />} styles={{ message: { overflowWrap: 'anywhere' } }}>
              {describeFailure(error)}
            </Alert>
          )}
          <Group justify="flex-end" gap="xs" mt="xs" wrap="nowrap">
            {isWorking && (
              <Working feed={feed} usual={outcome ? 'Saving' : 'Working out what would change'} />
            )}
            <Button variant="default" flex="none" data-autofocus onClick={close}>
              Cancel
            </Button>
            {/* A disabled button would lose the focus, which a new preview needs. */}
            <Button
              flex="none"
              aria-disabled={isWorking}
              data-disabled={isWorking || undefined}
              onClick={() => isWorking || (outcome ? accept(step, outcome) : show(step))}
            >
              {error ? 'Try again' : step.action}
            </Button>
          </Group>
        </Stack>
      )}
    </Dialog>
  );
}

function Working({ feed, usual }: { feed: ProgressFeed; usual: string }) {
  const progress = useSyncExternalStore(feed.subscribe, feed.read);
  return (
    <Group role="status" gap="xs" flex={1} miw={0} wrap="nowrap">
      <Loader size="xs" flex="none" />
      <Text size="sm" c="dimmed">
        {progress?.notice ?? progress?.stage ?? usual}…
      </Text>
    </Group>
  );
}
