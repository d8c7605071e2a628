import { Group, Text } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { finish, type LabelSource } from '../../main/api/contract';
import { IconButton } from '../components/buttons';
import { ProblemList } from '../components/ProblemList';
import { Hint } from '../components/text';
import { api } from '../engine/client';
import { useBusy } from '../engine/jobs';
import { count, lastPart, number } from '../format';
import { useWorkbench } from '../workbench/workbench';

const OWN_NAMES: Partial<Record<LabelSource['kind'], string>> = {
  window: 'Made here',
  received: 'From vendors',
  model: 'By a model',
};

export function LabelSourceRow({ source }: { source: LabelSource }) {
  const { id, kind, location, labels, unused, unusedCount } = source;
  const { status, preview } = useWorkbench();
  const { project } = status;
  const busy = useBusy();
  // These have no other copy, so they cannot be removed at a stroke.
  const isOwn = kind in OWN_NAMES;
  const name = OWN_NAMES[kind] ?? lastPart(location);
  const title = `Remove the labels of ${name}`;

  const remove = (): void =>
    preview.show({
      title,
      text: `The labels of ${location} leave this project. Your files are not touched.`,
      action: 'Remove',
      start: (request, call) => api.removeLabels({ ...request, source: id }, call),
    });
  const readUnused = async (offset: number, limit: number, signal: AbortSignal) =>
    (await finish(api.unusedEntries({ project, source: id, offset, limit }, { signal }))).entries;

  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <Text size="sm" flex={1} truncate title={isOwn ? undefined : location}>
          {name}
        </Text>
        <Hint>{count(labels, 'label')}</Hint>
        <IconButton
          icon={IconX}
          size="sm"
          label={title}
          disabled={busy}
          style={{ visibility: isOwn ? 'hidden' : undefined }}
          onClick={remove}
        />
      </Group>
      <ProblemList
        title={`${number(unusedCount)} not used`}
        explanation={`These entries of ${location} gave no label.`}
        problems={unused}
        rest={{ total: unusedCount, read: readUnused }}
      />
    </>
  );
}
