import { Group } from '@mantine/core';
import { NumberField } from '../components/NumberField';
import type { DraftControls } from './use-draft';

export function FolderCapControl({
  controls: {
    request: { folderCap },
    change,
  },
}: {
  controls: DraftControls;
}) {
  return (
    <Group gap="xs" align="flex-start" wrap="nowrap">
      <NumberField
        label="Most from one folder"
        description="So that no camera or site takes the whole order."
        placeholder="No limit"
        flex={1}
        min={1}
        value={folderCap?.most}
        onCommit={(most) => change({ folderCap: { depth: 1, ...folderCap, most } })}
        onClear={() => change({ folderCap: null })}
      />
      {folderCap && (
        <NumberField
          label="Folder level"
          w={96}
          min={1}
          value={folderCap.depth}
          onCommit={(depth) => change({ folderCap: { ...folderCap, depth } })}
        />
      )}
    </Group>
  );
}
