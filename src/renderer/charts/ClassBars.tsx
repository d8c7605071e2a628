import { Box, Group, Stack, Text } from '@mantine/core';
import { max } from 'd3';
import { Hint } from '../components/text';
import { number } from '../format';
import { ACCENT } from './Chart';
import { Bar } from './PairedBars';

interface Props {
  label: string;
  /** How many images have each. */
  classes: Record<string, number>;
  boxes?: Record<string, number> | null;
}

export function ClassBars({ label, classes, boxes }: Props) {
  const entries = Object.entries(classes);
  const largest = max(entries, ([, images]) => images) ?? 0;
  if (entries.length === 0) return null;
  return (
    <Stack component="ul" aria-label={label} gap={3} mt="xs" mb={0} p={0}>
      {entries.map(([name, images]) => (
        <Group component="li" key={name} gap="xs" wrap="nowrap">
          <Text size="sm" w={100} truncate title={name}>
            {name}
          </Text>
          <Box flex={1}>
            <Bar share={images / largest} h={8} bg={ACCENT} opacity={0.75} />
          </Box>
          <Hint
            miw={boxes ? 84 : 36}
            ta="right"
            title={boxes ? 'Objects, and the images that they are in' : undefined}
          >
            {boxes && `${number(boxes[name])} in `}
            {number(images)}
          </Hint>
        </Group>
      ))}
    </Stack>
  );
}
