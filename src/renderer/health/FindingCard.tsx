import { Button, Group, Text } from '@mantine/core';
import { IconAdjustmentsHorizontal } from '@tabler/icons-react';
import { DuplicateFinding, type Finding } from '../../main/api/contract';
import { Card } from '../components/Card';
import { Confirm } from '../dialogs/Confirm';
import { Thumbnails } from '../explorer/Thumbnails';
import { useWorkbench } from '../explorer/workbench';
import { images, number, percent } from '../format';

const EXAMPLES = 4;

export function FindingCard({
  finding,
  of,
  onShow,
  onAdjust,
}: {
  finding: Finding;
  of: number;
  onShow: () => void;
  onAdjust: () => void;
}) {
  const { title, meaning, groups, among } = finding;
  const { edits } = useWorkbench();
  const duplicates = DuplicateFinding.safeParse(finding.name).data;
  const scale =
    groups === null
      ? `${percent(finding.images / of, 1)}${among === 'labeled' ? ' of labels' : ''}`
      : `in ${number(groups)} ${groups === 1 ? 'group' : 'groups'}`;
  return (
    <Card
      title={title}
      aside={
        <Text size="sm" c="dimmed" flex="none">
          {scale}
        </Text>
      }
    >
      <Thumbnails ids={finding.examples.slice(0, EXAMPLES)} columns={EXAMPLES} />
      <Text size="xs" c="dimmed" flex={1}>
        {meaning}
      </Text>
      <Group gap="xs" justify="space-between">
        <Button variant="light" size="xs" onClick={onShow}>
          Show {images(finding.images)}
        </Button>
        {duplicates && (
          <Confirm
            question="In each group, a labeled, pending or kept image stays, or else the largest. The others are marked Never send, which you can undo. No file is touched."
            action="Mark the others"
            onConfirm={() => edits.keepOneOfEach(duplicates)}
          >
            <Button variant="default" size="xs">
              Keep one of each group
            </Button>
          </Confirm>
        )}
        {finding.usual !== null && (
          <Button
            variant="subtle"
            color="gray"
            size="xs"
            px={8}
            leftSection={<IconAdjustmentsHorizontal size={14} />}
            onClick={onAdjust}
          >
            Threshold
          </Button>
        )}
      </Group>
    </Card>
  );
}
