import { Alert, Button, Group, Text } from '@mantine/core';
import type { Receipt } from '../../main/api/contract';
import { Card } from '../components/Card';
import { Figures } from '../components/Figures';
import { ProblemList } from '../components/ProblemList';
import { useJobs } from '../engine/jobs';
import { lastPart, list, number } from '../format';
import { describeConflict } from './Conflicts';

const CLASSES_NAMED = 20;

/** What a file holds: before it is accepted, and after. */
export function ReceiptCard({
  receipt,
  onAccept,
  onClose,
}: {
  receipt: Receipt;
  onAccept: () => void;
  onClose: () => void;
}) {
  const {
    file,
    format,
    delivery,
    repeated,
    matched,
    labeled,
    skipped,
    missing,
    unknown,
    conflicts,
    newClasses,
  } = receipt;
  const busy = useJobs().running !== null;
  const isOpen = delivery === null && !repeated;
  const outcome = repeated
    ? 'These answers were received before, so nothing changes.'
    : `${number(labeled)} more ${isOpen ? 'will be' : 'are'} labeled.`;
  return (
    <Card
      title={delivery === null ? 'What the file holds' : 'Accepted'}
      text={`${lastPart(file)}, read as ${format}.`}
    >
      <Figures
        figures={{
          Matched: number(matched),
          Skipped: number(skipped),
          Missing: number(missing.length),
          Unknown: number(unknown.length),
          Conflicting: number(conflicts.length),
        }}
      />
      <Group gap="xs">
        <ProblemList
          title={`${number(missing.length)} missing`}
          explanation="These were sent, and have no answer yet. They stay pending."
          problems={missing.map(({ path, key }) => ({ path, reason: `Nothing came back for ${key}.` }))}
        />
        <ProblemList
          title={`${number(unknown.length)} unknown`}
          explanation="These entries match no image for certain, so they are not used."
          problems={unknown}
        />
        <ProblemList
          title={`${number(conflicts.length)} conflicting`}
          explanation="You can settle these once the file is accepted."
          problems={conflicts.map((conflict) => ({
            path: conflict.path,
            reason: describeConflict(conflict),
          }))}
        />
      </Group>
      {newClasses.length > 0 && (
        <Alert color="yellow" p="sm" role="note" styles={{ message: { overflowWrap: 'anywhere' } }}>
          {newClasses.length === 1 ? 'A new class' : `${number(newClasses.length)} new classes`}:{' '}
          {list(newClasses.slice(0, CLASSES_NAMED).map((name) => `“${name}”`))}.{' '}
          {isOpen && 'If that is a slip, mend the file first.'}
        </Alert>
      )}
      <Group justify="flex-end" gap="xs">
        <Text role="status" size="sm" flex={1}>
          {outcome}
        </Text>
        <Button variant="default" onClick={onClose}>
          {isOpen ? 'Discard' : 'Close'}
        </Button>
        {isOpen && (
          <Button disabled={busy} onClick={onAccept}>
            Accept
          </Button>
        )}
      </Group>
    </Card>
  );
}
