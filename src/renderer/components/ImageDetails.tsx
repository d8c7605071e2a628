import { Box, Group, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { Image, Status } from '../../main/api/contract';
import { queries } from '../engine/client';
import { percent } from '../format';
import { Picture } from './Picture';
import { RevealButton } from './RevealButton';

interface Props {
  status: Status;
  image: Image;
  title: string;
  facts?: [name: string, value: string][];
}

const SIGNALS = [
  ['Brightness', 'brightness'],
  ['Contrast', 'contrast'],
  ['Sharpness', 'sharpness'],
  ['Noise', 'noise'],
] as const;

export function ImageDetails({ status, image, title, facts = [] }: Props) {
  const { data: quality } = useQuery(
    queries.quality.queryOptions({ input: { project: status.project, hash: image.hash } }),
  );
  const signals = quality ? SIGNALS.map(([name, signal]) => [name, percent(quality[signal], 1)]) : [];
  const rows = status.hasImages
    ? [...facts, ...signals, ['Size', `${image.width} × ${image.height}`], ['File', image.path]]
    : [...facts, ['Name', image.path]];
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
      {status.poolFolder && <RevealButton path={`${status.poolFolder}/${image.path}`} />}
    </Stack>
  );
}
