import { Button, Divider, Fieldset, Group, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { Receipt } from '../../main/api/contract';
import { Card } from '../components/Card';
import { Warning } from '../components/Warning';
import { jobs } from '../engine/jobs';
import { lastPart, list } from '../format';
import { useObserved } from '../observable';
import { OutdatedWarning } from '../preview/OutcomeView';
import { UnderstandingView } from '../reading/UnderstandingView';
import { AnnotatorQuestion } from './AnnotatorQuestion';
import { BatchQuestion } from './BatchQuestion';
import { describeNewClasses, NewClasses } from './NewClasses';
import { describeEffect, ReceiptSummary } from './ReceiptSummary';
import { PREVIEWING, type Choices, type Receiving } from './use-receiving';

/** What a file holds: before it is accepted, and after. */
export function ReceiptCard({ receipt, receiving }: { receipt: Receipt; receiving: Receiving }) {
  const { file, understood, delivery, repeated, outdated, newClasses, batches } = receipt;
  const { choices, isBehind, choose, accept, close } = receiving;
  const running = useObserved(jobs.running);
  const [isSecond, setIsSecond] = useState(false);
  const isOpen = delivery === null && !repeated;
  const lacking = isOpen ? stillToSay(receipt, choices, isSecond) : undefined;
  const booking = batches.length > 0 ? `, for batch ${list(batches.map(String))}` : '';

  return (
    <Card
      title={delivery === null ? 'What the file holds' : 'Accepted'}
      text={`${lastPart(file)}${booking}.`}
    >
      {outdated && <OutdatedWarning />}
      {isOpen && (
        <UnderstandingView understood={understood} showsLeftOut={false} onChoose={receiving.readOtherwise} />
      )}
      <ReceiptSummary receipt={receipt} />
      {delivery === null ? (
        // A new preview takes the place of the running job, which must be nothing else.
        <Fieldset variant="unstyled" miw={0} disabled={running !== null && running !== PREVIEWING}>
          <Stack>
            <Divider />
            <AnnotatorQuestion {...{ receipt, choices, choose, isSecond }} onSecond={setIsSecond} />
            <BatchQuestion {...{ receipt, choices, choose }} />
            {isOpen && <NewClasses {...{ receipt, choices, choose }} />}
          </Stack>
        </Fieldset>
      ) : (
        newClasses.length > 0 && <Warning>{describeNewClasses(newClasses)}</Warning>
      )}
      <Group justify="flex-end" gap="xs" wrap="nowrap">
        <Text role="status" size="sm" flex={1}>
          {lacking ?? describeEffect(receipt)}
        </Text>
        <Button variant="default" onClick={close}>
          {isOpen ? 'Discard' : 'Close'}
        </Button>
        {isOpen && (
          <Button
            // A click that waits for a new preview must not accept other changes than it saw.
            key={JSON.stringify([receipt.labeled, receipt.changed])}
            disabled={running !== null || isBehind || lacking !== undefined}
            onClick={() => void accept()}
          >
            Accept
          </Button>
        )}
      </Group>
    </Card>
  );
}

function stillToSay(
  receipt: Receipt,
  { annotator, correct, batch }: Choices,
  isSecond: boolean,
): string | undefined {
  if (!annotator && isSecond) return 'Name the annotator, and press Enter.';
  if (!annotator && !correct && receipt.mayCorrect > 0)
    return 'Say whether it is a correction or a second opinion.';
  if (receipt.namesake !== null)
    return `That looks like “${receipt.namesake}”. Choose that name, or give a fuller one.`;
  if (!batch && receipt.possibleBatches.length > 1) return 'Say which batch it answers.';
  return undefined;
}
