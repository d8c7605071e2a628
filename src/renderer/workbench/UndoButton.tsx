import { IconArrowBackUp } from '@tabler/icons-react';
import { IconButton } from '../components/buttons';
import { useWorkbench } from './workbench';

export function UndoButton() {
  const { last, undo } = useWorkbench().edits;
  const label = last === null ? 'Nothing to undo' : `Undo: ${last}`;
  return <IconButton icon={IconArrowBackUp} label={label} disabled={last === null} onClick={undo} />;
}
