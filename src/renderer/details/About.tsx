import { Badge, Group, Stack, Text } from '@mantine/core';
import {
  classesOf,
  describeValue,
  frameAt,
  isPlace,
  NamedItem,
  NOTHING_HERE,
  valueFor,
  pageAt,
  wholeFileOf,
  type Item,
} from '../../main/api/contract';
import { RevealButton } from '../components/RevealButton';
import { PanelTitle } from '../components/text';
import type { Explorer } from '../explorer/use-explorer';
import { clipTime, lastPart, money, number } from '../format';
import { ROLES, STATE_MARKS } from '../items/states';
import { useAnnotations } from '../pictures/use-annotations';
import { useWorkbench } from '../workbench/workbench';
import { LabelHistory } from './LabelHistory';
import { Reasons } from './Reasons';

export function ImageHeading({ id, image }: { id: number; image: Item | undefined }) {
  const { items } = useWorkbench();
  const [rank, mark] = [items.rankOf(id), STATE_MARKS[items.stateOf(id)]];
  return (
    <Group justify="space-between" wrap="nowrap" gap="xs" h={24}>
      <PanelTitle lineClamp={1}>
        {rank < Infinity ? `Rank ${number(rank)}` : lastPart(image?.path ?? '…')}
      </PanelTitle>
      {mark && (
        <Badge
          color={`${mark.colour}.9`}
          tt="none"
          maw="60%"
          flex="none"
          title={mark.title}
          leftSection={<mark.icon size={12} />}
        >
          {items.labelOf(id) ?? mark.title}
        </Badge>
      )}
    </Group>
  );
}

export function About({ image, explorer }: { image: NamedItem; explorer: Explorer }) {
  const { status, items } = useWorkbench();
  const pick = items.pickOf(image.id);
  const predicted = useAnnotations([image.id])(image.id)?.predicted;
  const frame = frameAt(image.path);

  const facts = {
    'Your model says': predicted && (classesOf(predicted).join(', ') || NOTHING_HERE),
    'In the batch': pick && (ROLES[pick.role] ?? (pick.rank <= explorer.budget ? 'Yes' : 'No')),
    'Cost up to here': pick?.totalCost && `${pick.boxes ? 'At most about ' : ''}${money(pick.totalCost)}`,
    Size: status.hasImages && `${image.width} × ${image.height}`,
    [status.hasImages ? 'File' : 'Name']: wholeFileOf(image.name),
    'Frame at': frame && clipTime(frame.time),
    Page: pageAt(image.path)?.page.toString(),
  };
  // The file's name shows its place already.
  const values = items.attributes
    .filter((attribute) => !isPlace(attribute) && !Number.isNaN(valueFor(attribute, image.id)))
    .map((attribute) => [attribute.name, describeValue(attribute, valueFor(attribute, image.id))]);
  return (
    <>
      <LabelHistory id={image.id} />
      <Reasons id={image.id} gain={pick?.gain ?? null} explorer={explorer} />
      <Stack component="dl" gap={4} m={0} pt="sm" style={{ borderTop: '1px solid var(--line)' }}>
        {[...Object.entries(facts), ...values].map(
          ([name, value], place) =>
            value && (
              <Group key={place} justify="space-between" align="baseline" wrap="nowrap">
                <Text component="dt" size="xs" c="dimmed" flex="none">
                  {name}
                </Text>
                <Text component="dd" size="xs" ta="right">
                  {value}
                </Text>
              </Group>
            ),
        )}
      </Stack>
      {status.hasImages && <RevealButton path={`${image.folder}/${wholeFileOf(image.path)}`} />}
    </>
  );
}
