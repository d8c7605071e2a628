import { Group, Stack } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import type { Status } from '../../main/api/contract';
import { IconButton } from '../components/buttons';
import { ProblemList } from '../components/ProblemList';
import { Hint } from '../components/text';
import { useBusy } from '../engine/jobs';
import { count, images, lastPart, list } from '../format';
import { CONTROL } from '../messages/remedies';
import { PathButton } from '../picker/picker';
import { DropPanel } from '../shell/DropTarget';
import { useAdd } from './adding';

export function MetadataPanel({ status: { metadata, items } }: { status: Status }) {
  const add = useAdd();
  const busy = useBusy();
  const join = (file: string): void => add({ metadata: [file] });
  return (
    <DropPanel title="Metadata" disabled={items === 0} onDrop={join}>
      {metadata.length === 0 && (
        <Hint>A table of sites, cameras or anything else, by file name. None of it goes to a vendor.</Hint>
      )}
      {metadata.map(({ location, columns, images: joined, unused, unusedCount }) => (
        <Stack key={location} gap={4}>
          <Group gap="xs" wrap="nowrap" align="flex-start">
            <Hint flex={1} title={location}>
              {lastPart(location)} gives {list(columns)} of {images(joined)}.
            </Hint>
            <IconButton
              icon={IconX}
              size="sm"
              label={`Remove ${lastPart(location)}`}
              disabled={busy}
              onClick={() => add({ removeMetadata: [location] })}
            />
          </Group>
          <ProblemList
            title={`${count(unusedCount, 'row')} not joined`}
            explanation={`${unused.length < unusedCount ? `These are the first ${unused.length}. ` : ''}Mend ${location}, and scan again.`}
            problems={unused}
          />
        </Stack>
      ))}
      <PathButton
        ref={CONTROL.addMetadata}
        w="fit-content"
        disabled={items === 0}
        ask={{ kind: 'table', title: 'Choose a table of metadata' }}
        onPick={join}
      >
        Add metadata
      </PathButton>
    </DropPanel>
  );
}
