import { Group } from '@mantine/core';
import { IconAdjustmentsHorizontal } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { DuplicateFinding, type Finding } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { Card } from '../components/Card';
import { SmallPrint } from '../components/text';
import { Confirm } from '../dialogs/Confirm';
import { images } from '../format';
import { openSitting } from '../labeling/subjects';
import { Thumbnails } from '../pictures/Thumbnails';
import { useWorkbench } from '../workbench/workbench';

const EXAMPLES = 4;

interface Props {
  finding: Pick<Finding, 'title' | 'meaning' | 'images' | 'examples'>;
  /** How much of the pool that is. */
  scale: string;
  onShow: () => void;
  /** What else can be done. */
  children?: ReactNode;
}

export function FindingCard({ finding, scale, onShow, children }: Props) {
  return (
    <Card title={finding.title} aside={scale}>
      <Thumbnails ids={finding.examples.slice(0, EXAMPLES)} columns={EXAMPLES} />
      <SmallPrint flex={1}>{finding.meaning}</SmallPrint>
      <Group gap="xs" justify="space-between">
        <SmallButton variant="light" onClick={onShow}>
          Show {images(finding.images)}
        </SmallButton>
        {children}
      </Group>
    </Card>
  );
}

export function FindingActions({ finding, onAdjust }: { finding: Finding; onAdjust: () => void }) {
  const { status, edits } = useWorkbench();
  const duplicates = DuplicateFinding.safeParse(finding.name).data;
  return (
    <>
      {duplicates && (
        <Confirm
          question="In each group, a labeled, pending or kept image stays, or else the sharpest and largest. The others are marked Never send, which you can undo. No file is touched."
          action="Mark the others"
          onConfirm={() => edits.keepOneOfEach(duplicates)}
        >
          Keep one of each group
        </Confirm>
      )}
      {finding.among === 'labeled' && status.hasImages && (
        <SmallButton onClick={() => openSitting({ kind: 'suspects' })}>Review them</SmallButton>
      )}
      {finding.usual !== null && (
        <SmallButton variant="subtle" color="gray" px={8} icon={IconAdjustmentsHorizontal} onClick={onAdjust}>
          Threshold
        </SmallButton>
      )}
    </>
  );
}
