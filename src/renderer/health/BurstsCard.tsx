import { Button, Group, Text } from '@mantine/core';
import { BURST, NO_VALUE, type Health } from '../../main/api/contract';
import { Card } from '../components/Card';
import { Thumbnails } from '../explorer/Thumbnails';
import type { Explorer } from '../explorer/use-explorer';
import { count, images } from '../format';

const EXAMPLES = 4;

export function BurstsCard({ bursts, explorer }: Pick<Health, 'bursts'> & { explorer: Explorer }) {
  if (bursts.images === 0) return null;
  return (
    <Card
      title="Bursts"
      aside={
        <Text size="sm" c="dimmed" flex="none">
          {count(bursts.bursts, 'burst')}
        </Text>
      }
    >
      <Thumbnails ids={bursts.largest.slice(0, EXAMPLES)} columns={EXAMPLES} />
      <Text size="xs" c="dimmed" flex={1}>
        Shots of one moment or one thing. A burst is one piece of evidence, so it never both trains and tests.
      </Text>
      <Group>
        <Button
          variant="light"
          size="xs"
          onClick={() =>
            explorer.open({ filter: { scope: 'all', where: [`${BURST}!=${NO_VALUE}`] }, sort: 'path' })
          }
        >
          Show {images(bursts.images)}
        </Button>
      </Group>
    </Card>
  );
}
