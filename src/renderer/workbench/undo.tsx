import { CloseButton, Group, Text } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconArrowBackUp } from '@tabler/icons-react';
import { IconButton, SmallButton } from '../components/buttons';
import { Strip } from '../components/Card';
import { useWorkbench } from './workbench';

/** A `step` of a label in the making comes before the project's last edit. */
export function UndoButton({ step }: { step?: () => void }) {
  const { last, undo } = useWorkbench().edits;
  if (step) return <IconButton icon={IconArrowBackUp} label="Undo: the last step" data-part onClick={step} />;
  const label = last === null ? 'Nothing to undo' : `Undo: ${last}`;
  return <IconButton icon={IconArrowBackUp} label={label} disabled={last === null} onClick={undo} />;
}

/** Not behind a preview, which would then show what is no longer so. */
export function useUndoKey(isOn = true): void {
  const { edits, preview } = useWorkbench();
  const redo = () => preview.step || edits.redo();
  useHotkeys(
    isOn
      ? [
          ['mod+Z', () => preview.step || edits.undo()],
          ['mod+shift+Z', redo],
          ['mod+Y', redo],
        ]
      : [],
  );
}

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
