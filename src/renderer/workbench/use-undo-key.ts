import { useHotkeys } from '@mantine/hooks';
import { useWorkbench } from './workbench';

/** Not behind a preview, which would then show what is no longer so. */
export function useUndoKey(isOn = true): void {
  const { edits, preview } = useWorkbench();
  useHotkeys(isOn ? [['mod+Z', () => preview.step || edits.undo()]] : []);
}
