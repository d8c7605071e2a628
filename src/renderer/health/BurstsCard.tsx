import { Button, Group } from '@mantine/core';
import { BURST, NO_VALUE, type Health } from '../../main/api/contract';
import { Card } from '../components/Card';
import { SmallPrint } from '../components/text';
import { Thumbnails } from '../explorer/Thumbnails';
import type { Explorer } from '../explorer/use-explorer';
import { count, images } from '../format';

const EXAMPLES = 4;

export function BurstsCard({ bursts, explorer }: Pick<Health, 'bursts'> & { explorer: Explorer }) {
  if (bursts.images === 0) return null;
  return (
    <Card title="Bursts" aside={count(bursts.bursts, 'burst')}>
      <Thumbnails ids={bursts.largest.slice(0, EXAMPLES)} columns={EXAMPLES} />
      <SmallPrint flex={1}>
        Shots of one moment or one thing. A burst is one piece of evidence, so it never both trains and tests.
      </SmallPrint>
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
