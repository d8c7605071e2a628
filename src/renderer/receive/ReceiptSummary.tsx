import { Group, Stack, Text } from '@mantine/core';
import { describeConflict, type Receipt } from '../../main/api/contract';
import { Figures } from '../components/Figures';
import { ProblemList } from '../components/ProblemList';
import { count, number } from '../format';
import { ImageRows } from '../preview/ImageRows';
import { Changes } from '../preview/OutcomeView';

export function describeEffect({ delivery, repeated, labeled }: Receipt): string {
  if (repeated) return 'These answers were received before, so nothing changes.';
  return `${number(labeled)} more ${delivery === null ? 'will be' : labeled === 1 ? 'is' : 'are'} labeled.`;
}

/** What a vendor's file holds, and what it does to the labels. */
export function ReceiptSummary({ receipt }: { receipt: Receipt }) {
  const { delivery, matched, skipped, missing, unknown, conflicts, changed, heldBack, checks } = receipt;
  return (
    <>
      <Figures
        figures={{
          Matched: number(matched),
          Skipped: number(skipped),
          Missing: number(missing.length),
          Unknown: number(unknown.length),
          Conflicting: number(conflicts.length),
          'Checks right': checks.answered > 0 && `${checks.right} of ${checks.answered}`,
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
          title={`${number(receipt.unused.length)} left out`}
          explanation="These parts of the file are not used. An image whose answer cannot be read stays pending."
          problems={receipt.unused}
        />
        <ProblemList
          title={`${number(conflicts.length)} conflicting`}
          explanation="You can settle these in Labels back, once the file is accepted."
          problems={conflicts.map((conflict) => ({ ...conflict, reason: describeConflict(conflict) }))}
        />
      </Group>
      <Changes changed={changed} saved={delivery !== null} />
      {checks.failed.length > 0 && (
        <Stack gap={6}>
          <Text size="sm">
            <b>{count(checks.failed.length, 'check')} failed.</b> Your own labels stay.
          </Text>
          <ImageRows
            label="Failed checks"
            rows={checks.failed}
            describe={({ answer, truth }) => `${answer}, where you have ${truth ?? 'no label'}`}
          />
        </Stack>
      )}
      {heldBack.length > 0 && (
        <Stack gap={6}>
          <Text size="sm">
            <b>{count(heldBack.length, 'answer')} held back.</b> A file that was sent is gone, or shows
            another picture now. Its answer counts once the picture is back and you press Scan again in Pool.
          </Text>
          <ImageRows label="Held back" rows={heldBack} describe={({ key }) => `Sent as ${key}`} />
        </Stack>
      )}
    </>
  );
}
