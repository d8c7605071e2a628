import { ActionIcon, Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import type { Status } from '../../main/api/contract';
import { ProblemList } from '../components/ProblemList';
import { useJobs } from '../engine/jobs';
import { count, lastPart, list, images } from '../format';
import { usePicker } from '../picker/picker';
import { DropTarget } from '../shell/DropTarget';
import { useAdd } from './adding';

export function MetadataPanel({ status: { metadata, items } }: { status: Status }) {
  const [add, pick] = [useAdd(), usePicker()];
  const disabled = useJobs().running !== null || items === 0;
  const join = (file: string): void => add({ metadata: [file] });
  return (
    <DropTarget label="Metadata" disabled={disabled} onDrop={join} m={-8} p={8}>
      <Stack gap="xs">
        <Title order={2} size="h5">
          Metadata
        </Title>
        {metadata.length === 0 && (
          <Text size="sm" c="dimmed">
            A table of sites, cameras or anything else, by file name. None of it goes to a vendor.
          </Text>
        )}
        {metadata.map(({ location, columns, images: joined, unused, unusedCount }) => (
          <Stack key={location} gap={4}>
            <Group gap="xs" wrap="nowrap" align="flex-start">
              <Text size="sm" c="dimmed" flex={1} title={location} style={{ overflowWrap: 'anywhere' }}>
                {lastPart(location)} gives {list(columns)} of {images(joined)}.
              </Text>
              <ActionIcon
                variant="subtle"
                color="gray"
                size="sm"
                aria-label={`Remove ${lastPart(location)}`}
                disabled={disabled}
                onClick={() => add({ removeMetadata: [location] })}
              >
                <IconX size={14} />
              </ActionIcon>
            </Group>
            <ProblemList
              title={`${count(unusedCount, 'row')} not joined`}
              explanation={`${unused.length < unusedCount ? `These are the first ${unused.length}. ` : ''}Mend ${location}, and scan again.`}
              problems={unused}
            />
          </Stack>
        ))}
        <Button
          variant="default"
          size="xs"
          w="fit-content"
          disabled={disabled}
          onClick={() => pick({ kind: 'table', title: 'Choose a table of metadata' }, join)}
        >
          Add metadata
        </Button>
      </Stack>
    </DropTarget>
  );
}
