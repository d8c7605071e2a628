import { Box, Group, Stack, Text, Title } from '@mantine/core';
import type { Image, Status } from '../../main/api/contract';
import { Picture } from './Picture';
import { RevealButton } from './RevealButton';

interface Props {
  status: Status;
  image: Image;
  title: string;
  facts?: [name: string, value: string][];
}

export function ImageDetails({ status, image, title, facts = [] }: Props) {
  const rows = [...facts, ['Size', `${image.width} × ${image.height}`], ['File', image.path]];
  return (
    <Stack gap="sm">
      <Box bg="var(--canvas)" bdrs="md" style={{ overflow: 'hidden' }}>
        <Picture
          status={status}
          image={image}
          size="preview"
          style={{ display: 'block', width: '100%', aspectRatio: 1, objectFit: 'contain' }}
        />
      </Box>
      <Title order={2} size="h5" lineClamp={2} style={{ overflowWrap: 'anywhere' }}>
        {title}
      </Title>
      <Stack component="dl" gap={6} m={0}>
        {rows.map(([name, value]) => (
          <Group key={name} justify="space-between" align="baseline" wrap="nowrap">
            <Text component="dt" size="sm" c="dimmed" flex="none">
              {name}
            </Text>
            <Text component="dd" size="sm" ta="right" style={{ overflowWrap: 'anywhere' }}>
              {value}
            </Text>
          </Group>
        ))}
      </Stack>
      <RevealButton path={`${status.poolFolder}/${image.path}`} />
    </Stack>
  );
}
