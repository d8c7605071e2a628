import { Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { sort, sum } from 'd3';
import type { Health } from '../../main/api/contract';
import { PairedBars } from '../charts/PairedBars';
import { Card } from '../components/Card';
import { Confirm } from '../dialogs/Confirm';
import type { Explorer } from '../explorer/use-explorer';
import { images } from '../format';
import { Thumbnails } from '../pictures/Thumbnails';
import { useWorkbench } from '../workbench/workbench';

const EXAMPLES = 8;
const MOST_CLUSTERS = 6;

export function Classes({ health: { mix, clusters }, explorer }: { health: Health; explorer: Explorer }) {
  if (mix.length === 0) {
    return (
      <Card
        title="Class mix"
        text="With 20 labels in two classes, the survey also guesses the pool’s classes, checks the labels, and looks for classes that they lack."
      />
    );
  }
  const predicted = sum(mix, (entry) => entry.predicted) || 1;
  const labeled = sum(mix, (entry) => entry.labeled) || 1;
  const rows = mix.map((entry) => ({
    name: entry.class,
    shares: [entry.predicted / predicted, entry.labeled / labeled],
  }));
  return (
    <SimpleGrid type="container" cols={{ base: 1, '54em': clusters.length > 0 ? 2 : 1 }}>
      <Card
        title="Class mix"
        text="The likeliest class of each sound image in the pool, beside the labels. It is a guess from few labels."
      >
        <PairedBars
          headings={['Class', 'Pool', 'Labels']}
          rows={sort(rows, ({ shares }) => -shares[0])}
          onOpen={(name) => explorer.open({ filter: { scope: 'pool', class: name }, sort: 'class' })}
        />
      </Card>
      {clusters.length > 0 && (
        <Card
          title="Clusters far from every label"
          text="If one is a class of its own, label a few of its images. If it is junk, never send it."
          aside={
            clusters.length > 1 && (
              <NeverSend ids={clusters.flat()} label="Never send any of these clusters">
                Never send any
              </NeverSend>
            )
          }
        >
          {clusters.slice(0, MOST_CLUSTERS).map((ids, place) => (
            <Stack key={ids[0]} gap={2}>
              <Group justify="space-between">
                <Text size="xs" fw={500}>
                  Cluster {place + 1} · {images(ids.length)}
                </Text>
                <NeverSend ids={ids} label={`Never send cluster ${place + 1}`}>
                  Never send
                </NeverSend>
              </Group>
              <Thumbnails
                ids={ids.slice(0, EXAMPLES)}
                columns={EXAMPLES}
                action={{
                  label: `Show cluster ${place + 1}`,
                  run: () => explorer.openList(`Cluster ${place + 1}`, ids),
                }}
              />
            </Stack>
          ))}
        </Card>
      )}
    </SimpleGrid>
  );
}

function NeverSend({ ids, label, children }: { ids: number[]; label: string; children: string }) {
  const { edits } = useWorkbench();
  return (
    <Confirm
      variant="subtle"
      aria-label={label}
      question={`This marks ${images(ids.length)} Never send, which you can undo. No file is touched.`}
      action="Mark them"
      onConfirm={() => edits.decide(ids, 'exclude')}
    >
      {children}
    </Confirm>
  );
}
