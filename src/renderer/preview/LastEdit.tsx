import { CloseButton, Group, Text } from '@mantine/core';
import { IconArrowBackUp } from '@tabler/icons-react';
import { SmallButton } from '../components/buttons';
import { Strip } from '../components/Card';
import { useWorkbench } from '../workbench/workbench';

/** Names the last edit, with the button that takes it back. */
export function LastEdit({ onUndo }: { onUndo?: () => void }) {
  const { last, undo } = useWorkbench().edits;
  if (last === null) return null;
  return (
    <Group role="group" aria-label="Last change" gap="xs" wrap="nowrap" miw={0}>
      <Text role="status" size="sm" truncate title={last}>
        <Text span inherit c="dimmed">
          Last change:
        </Text>{' '}
        {last}
      </Text>
      <SmallButton
        flex="none"
        icon={IconArrowBackUp}
        onClick={() => {
          undo();
          onUndo?.();
        }}
      >
        Undo
      </SmallButton>
    </Group>
  );
}

/** Below any step, for as long as a previewed step is what Undo would take back. */
export function UndoBar() {
  const { edits, preview } = useWorkbench();
  if (edits.last === null || edits.last !== preview.lastSaved) return null;
  return (
    <Strip line="borderTop" h={44} px="md" justify="space-between" wrap="nowrap">
      <LastEdit onUndo={preview.forgetSaved} />
      <CloseButton aria-label="Hide the last change" onClick={preview.forgetSaved} />
    </Strip>
  );
}
