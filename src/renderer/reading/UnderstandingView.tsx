import { Box, Group, Stack, Text } from '@mantine/core';
import type { Understanding } from '../../main/api/contract';
import { ClassBars } from '../charts/ClassBars';
import { SmallButton } from '../components/buttons';
import { ProblemList } from '../components/ProblemList';
import { Warnings } from '../components/Warning';
import { count, number } from '../format';
import { useRemedy } from '../messages/remedies';

const MOST_CLASSES = 200;

interface Props {
  understood: Understanding;
  /** Opens the choice of columns and encoding. */
  onChoose?: () => void;
  /** A receipt lists these itself. */
  showsLeftOut?: boolean;
}

/** What a file or folder of labels was taken to say. */
export function UnderstandingView({ understood, onChoose, showsLeftOut = true }: Props) {
  const { readAs, classes, leftOut, leftOutCount, warnings } = understood;
  const shown = classes.slice(0, MOST_CLASSES);
  useRemedy('chooseEncoding', onChoose);
  return (
    <Stack gap="xs">
      <Group justify="space-between" wrap="nowrap" align="start">
        <Text size="sm">
          Read as {readAs}. It has {count(classes.length, 'class', 'classes')}
          {classes.length > shown.length && `, of which these are the first ${MOST_CLASSES}`}.
        </Text>
        {onChoose && (
          <SmallButton size="compact-sm" fz="xs" flex="none" onClick={onChoose}>
            Read it otherwise
          </SmallButton>
        )}
      </Group>
      <Warnings messages={warnings} />
      {shown.length > 0 && (
        <Box
          role="group"
          aria-label="Its classes"
          tabIndex={0}
          mah={190}
          pr="xs"
          style={{ overflowY: 'auto' }}
        >
          <ClassBars
            label="Images of each class"
            classes={Object.fromEntries(shown.map(({ name, images }) => [name, images]))}
          />
        </Box>
      )}
      {showsLeftOut && (
        <ProblemList
          title={`${number(leftOutCount)} left out`}
          explanation={`These entries give no label.${leftOutCount > leftOut.length ? ` They are the first ${leftOut.length}.` : ''}`}
          problems={leftOut}
        />
      )}
    </Stack>
  );
}
