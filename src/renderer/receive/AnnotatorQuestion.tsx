import { Button, Group, Radio, Stack } from '@mantine/core';
import { SmallPrint } from '../components/text';
import { TextField } from '../fields/TextField';
import { images } from '../format';
import { CONTROL } from '../messages/remedies';
import type { QuestionProps } from './use-receiving';

interface Props extends QuestionProps {
  /** The user has called it a second opinion, and may not have said whose yet. */
  isSecond: boolean;
  onSecond: (isSecond: boolean) => void;
}

const MOST_OFFERED = 12;

/** Whose answers a file has, which decides whether they replace earlier ones or vote beside them. */
export function AnnotatorQuestion({
  receipt,
  choices: { annotator, correct },
  choose,
  isSecond,
  onSecond,
}: Props) {
  const { answeredBefore, mayCorrect, repeated, annotators } = receipt;
  const corrects = answeredBefore > 0 && !repeated;
  const opinion = correct ? 'correction' : isSecond ? 'second' : null;

  function answer(chosen: string): void {
    onSecond(chosen === 'second');
    if (chosen === 'correction') void choose({ annotator: undefined, correct: true });
    else if (correct) void choose({ correct: undefined });
  }
  const name = (typed: string): Promise<void> =>
    choose({ annotator: typed || undefined, ...(typed && { correct: undefined }) });

  const hints = {
    corrects: `This corrects their earlier answers for ${images(answeredBefore)}.`,
    repeated: 'If someone else gave the very same answers, name them, and theirs count too.',
    usual: 'Each name has one vote on an image. A later file under the same name corrects it.',
  };
  return (
    <Stack ref={CONTROL.nameAnnotator} gap="xs">
      {(opinion !== null || mayCorrect > 0) && (
        <Radio.Group
          label="Some of these images were answered before. What is this file?"
          value={opinion}
          onChange={answer}
        >
          <Stack gap={6} mt={6}>
            <Radio value="correction" label="A correction: it takes the place of the earlier answers" />
            <Radio value="second" label="A second opinion: both count, as votes" />
          </Stack>
        </Radio.Group>
      )}
      <TextField
        label="Annotator"
        placeholder={isSecond ? 'Whose opinion it is' : 'Optional'}
        description={
          hints[repeated ? 'repeated' : corrects && receipt.annotator !== null ? 'corrects' : 'usual']
        }
        styles={{ wrapper: { maxWidth: 280 } }}
        value={annotator ?? ''}
        onCommit={name}
      />
      {annotators.length > 0 && (
        <Group role="group" aria-label="Earlier annotators" gap={6}>
          <SmallPrint>Earlier files were by</SmallPrint>
          {annotators.slice(0, MOST_OFFERED).map((known) => (
            <Button
              key={known}
              size="compact-xs"
              maw={200}
              variant={known === receipt.annotator ? 'filled' : 'default'}
              aria-pressed={known === receipt.annotator}
              onClick={() => void name(known === receipt.annotator ? '' : known)}
            >
              {known}
            </Button>
          ))}
        </Group>
      )}
    </Stack>
  );
}
