import { Button, Group } from '@mantine/core';
import { IconAdjustmentsHorizontal } from '@tabler/icons-react';
import { DuplicateFinding, type Finding } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { Card } from '../components/Card';
import { SmallPrint } from '../components/text';
import { Confirm } from '../dialogs/Confirm';
import { Thumbnails } from '../explorer/Thumbnails';
import { useWorkbench } from '../explorer/workbench';
import { count, images, percent } from '../format';

const EXAMPLES = 4;

interface Props {
  finding: Finding;
  /** How many images it was looked for among. */
  of: number;
  onShow: () => void;
  onAdjust: () => void;
}

export function FindingCard({ finding, of, onShow, onAdjust }: Props) {
  const { title, meaning, groups, among } = finding;
  const { edits } = useWorkbench();
  const duplicates = DuplicateFinding.safeParse(finding.name).data;
  const scale =
    groups === null
      ? `${percent(finding.images / of, 1)}${among === 'labeled' ? ' of labels' : ''}`
      : `in ${count(groups, 'group')}`;
  return (
    <Card title={title} aside={scale}>
      <Thumbnails ids={finding.examples.slice(0, EXAMPLES)} columns={EXAMPLES} />
      <SmallPrint flex={1}>{meaning}</SmallPrint>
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
            Keep one of each group
          </Confirm>
        )}
        {finding.usual !== null && (
          <SmallButton
            variant="subtle"
            color="gray"
            px={8}
            icon={IconAdjustmentsHorizontal}
            onClick={onAdjust}
          >
            Threshold
          </SmallButton>
        )}
      </Group>
    </Card>
  );
}
