import { Button, Group, Loader, Stack } from '@mantine/core';
import { textOf } from '../../main/api/contract';
import { Hint } from '../components/text';
import { Failure } from '../components/Warning';
import { Dialog } from '../dialogs/Dialog';
import { failureOf } from '../engine/client';
import { JobRunner } from '../engine/runner';
import { useObserved } from '../observable';
import { useWorkbench } from '../workbench/workbench';
import { OutcomeView, OutdatedWarning } from './OutcomeView';

export function PreviewDialog() {
  const { step, outcome, isWorking, error, runner, show, accept, close } = useWorkbench().preview;
  return (
    <Dialog opened={step !== undefined} onClose={close} title={step?.title} size={640}>
      {step && (
        <Stack gap="sm">
          <Hint>{step.text}</Hint>
          {outcome?.outdated && <OutdatedWarning />}
          {outcome && <OutcomeView outcome={outcome} />}
          {outcome && step.describe?.(outcome)}
          {error && <Failure message={failureOf(error)} />}
          <Group justify="flex-end" gap="xs" mt="xs" wrap="nowrap">
            {isWorking && (
              <Working runner={runner} usual={outcome ? 'Saving' : 'Working out what would change'} />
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

function Working({ runner, usual }: { runner: JobRunner; usual: string }) {
  const progress = useObserved(runner.progress);
  return (
    <Group role="status" gap="xs" flex={1} miw={0} wrap="nowrap">
      <Loader size="xs" flex="none" />
      <Hint>{textOf(progress?.notice ?? progress?.stage ?? usual)}…</Hint>
    </Group>
  );
}
