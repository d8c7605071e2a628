import { Radio, Stack } from '@mantine/core';
import { TextField } from '../components/TextField';
import { images } from '../format';
import type { QuestionProps } from './use-receiving';

export type Opinion = 'correction' | 'second';

interface Props extends QuestionProps {
  opinion: Opinion | undefined;
  onOpinion: (opinion: Opinion | undefined) => void;
}

/** Whose answers a file has, which decides whether they replace earlier ones or vote beside them. */
export function AnnotatorQuestion({ receipt, choices: { annotator }, choose, opinion, onOpinion }: Props) {
  const { answeredBefore, repeated } = receipt;
  const corrects = answeredBefore > 0 && !repeated;

  function answer(chosen: Opinion): void {
    onOpinion(chosen);
    if (chosen === 'correction' && annotator) void choose({ annotator: undefined });
  }
  function name(typed: string): Promise<void> {
    if (typed && opinion === 'correction') onOpinion(undefined);
    return choose({ annotator: typed || undefined });
  }

  const hints = {
    corrects: `This corrects their earlier answers for ${images(answeredBefore)}.`,
    repeated: 'If someone else gave the very same answers, name them, and theirs count too.',
    usual: 'Each name has one vote on an image. A later file under the same name corrects it.',
  };
  return (
    <Stack gap="xs">
      {(opinion !== undefined || (corrects && !annotator)) && (
        <Radio.Group
          label="Some of these images were answered before. What is this file?"
          value={opinion ?? null}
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
        placeholder={opinion === 'second' ? 'Whose opinion it is' : 'Optional'}
        description={hints[repeated ? 'repeated' : corrects && annotator ? 'corrects' : 'usual']}
        styles={{ wrapper: { maxWidth: 280 } }}
        value={annotator ?? ''}
        onCommit={name}
      />
    </Stack>
  );
}
