import { Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import { useSet } from '@mantine/hooks';
import type { Receipt, LabelFileReview } from '../../main/api/contract';
import { Hint } from '../components/text';
import { Warning } from '../components/Warning';
import { images, lastPart, list, sentences } from '../format';
import { OutcomeView, OutdatedWarning } from '../preview/OutcomeView';
import { UnderstandingView } from '../reading/UnderstandingView';
import { useHandedFile } from '../receive/handed-file';
import { describeHeld, describeNewClasses } from '../receive/NewClasses';
import { describeEffect, ReceiptSummary } from '../receive/ReceiptSummary';
import { goToStep } from '../use-place';

interface Props {
  reviews: LabelFileReview[];
  /** They come back from being accepted. */
  outdated: boolean;
  onAccept: (accepted: LabelFileReview[], declined: LabelFileReview[]) => void;
  /** Opens the choice of a file's columns and encoding. */
  onChoose: (location: string) => void;
  onClose: () => void;
}

/** The files and folders of labels that wait for the user's word. */
export function Reviews({ reviews, outdated, onAccept, onChoose, onClose }: Props) {
  const declined = useSet<LabelFileReview>();
  const isLeftOut = (review: LabelFileReview): boolean =>
    declined.has(review) || Boolean(review.receipt?.mayCorrect);
  const accepted = reviews.filter((review) => !isLeftOut(review));
  const hasNews = accepted.some(({ receipt }) => !receipt?.repeated);
  return (
    <Stack>
      {outdated && <OutdatedWarning />}
      {reviews.map((review) => (
        <Stack key={review.location} role="group" aria-label={lastPart(review.location)} gap="xs">
          {reviews.length > 1 && (
            <Checkbox
              label={<b>{lastPart(review.location)}</b>}
              checked={!isLeftOut(review)}
              onChange={({ target }) => (target.checked ? declined.delete(review) : declined.add(review))}
            />
          )}
          <Hint>
            {review.receipt
              ? `${review.location} holds a vendor’s answers, so it is taken as a delivery.`
              : `Nothing of ${review.location} is saved until you accept.`}
          </Hint>
          <UnderstandingView
            understood={review.understood}
            showsLeftOut={!review.receipt}
            onChoose={() => onChoose(review.location)}
          />
          {review.understood.held.length > 0 && (
            <Warning>
              {describeHeld(review.understood.held)} Once you accept, Labels back asks what they mean.
            </Warning>
          )}
          {review.receipt ? (
            <Answers receipt={review.receipt} onLeave={onClose} />
          ) : (
            <OutcomeView outcome={review} />
          )}
        </Stack>
      ))}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" data-autofocus onClick={onClose}>
          {hasNews ? 'Discard' : 'Close'}
        </Button>
        {hasNews && <Button onClick={() => onAccept(accepted, reviews.filter(isLeftOut))}>Accept</Button>}
      </Group>
    </Stack>
  );
}

/** The questions that a delivery can raise are asked in Labels back alone. */
function Answers({ receipt, onLeave }: { receipt: Receipt; onLeave: () => void }) {
  const { file, mayCorrect, batches, possibleBatches, newClasses, repeated } = receipt;
  const [, handOver] = useHandedFile();
  const doubts = sentences(
    mayCorrect > 0 && `It answers ${images(mayCorrect)} again, so you have to say whose answers it has.`,
    possibleBatches.length > 1 &&
      `It does not say which batch it answers, and is booked to batch ${list(batches.map(String))}.`,
    newClasses.length > 0 && describeNewClasses(newClasses),
  );
  return (
    <>
      <ReceiptSummary receipt={receipt} />
      {doubts && !repeated && (
        <>
          <Warning>{doubts}</Warning>
          <Button
            variant={mayCorrect > 0 ? 'filled' : 'default'}
            w="fit-content"
            onClick={() => {
              onLeave();
              handOver(file);
              goToStep('receive');
            }}
          >
            Choose in Labels back
          </Button>
        </>
      )}
      {mayCorrect === 0 && <Text size="sm">{describeEffect(receipt)}</Text>}
    </>
  );
}
