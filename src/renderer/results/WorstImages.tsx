import { SimpleGrid, UnstyledButton } from '@mantine/core';
import { sort } from 'd3';
import type { ObjectScore } from '../../main/api/contract';
import { Card } from '../components/Card';
import { SmallPrint } from '../components/text';
import type { Explorer } from '../explorer/use-explorer';
import { percent } from '../format';
import { Tile } from '../pictures/Picture';
import { useImages } from '../pictures/use-images';

export function WorstImages({
  score: { worst, credits },
  explorer,
}: {
  score: ObjectScore;
  explorer: Explorer;
}) {
  const imageOf = useImages(worst.map(({ id }) => id));
  const worstFirst = sort(credits, ({ right }) => right).map(({ id }) => id);
  return (
    <Card
      title="Where the model does worst"
      text="The label is on the left, and what the model finds is on the right. Either can be the one that is wrong."
    >
      <SimpleGrid minColWidth="16em" spacing="sm">
        {worst.map(({ id, right, truth, given }) => (
          <UnstyledButton
            key={id}
            onClick={() =>
              explorer.openList('The worst first', [id, ...worstFirst.filter((other) => other !== id)])
            }
          >
            <SimpleGrid cols={2} spacing={4}>
              {[truth, given].map((label, side) => (
                <Tile key={side} image={imageOf(id)} fit="contain" annotation={{ label }} />
              ))}
            </SimpleGrid>
            <SmallPrint truncate>
              {percent(right)} agreement · {imageOf(id)?.name}
            </SmallPrint>
          </UnstyledButton>
        ))}
      </SimpleGrid>
    </Card>
  );
}
