import { Box, Group, Paper, Progress, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconScale } from '@tabler/icons-react';
import { sort } from 'd3';
import type { Draft } from '../../main/api/contract';
import { ACCENT, MUTED } from '../charts/Chart';
import { PairedBars } from '../charts/PairedBars';
import { Awaiting } from '../components/Awaiting';
import { Card, Page } from '../components/Card';
import { Hint, SmallPrint } from '../components/text';
import { useBackgroundJob } from '../engine/background';
import { api } from '../engine/client';
import type { Explorer } from '../explorer/use-explorer';
import { capitalised, describeExtras, images, percent, purchase } from '../format';
import { UtilityChart } from '../select/UtilityChart';
import { Activity } from '../shell/Activity';
import { useWorkbench } from '../workbench/workbench';
import { UtilityFitCard } from './UtilityFitCard';

/** The draft beside random batches of the same cost. */
export function WhyBatch({ draft, explorer }: { draft: Draft; explorer: Explorer }) {
  const { status, surveying } = useWorkbench();
  // As it is saved, which is what the engine compares.
  const saved = status.batches[0];
  const isSurveyed = surveying.state === 'done';
  const comparing = useBackgroundJob({
    key: JSON.stringify([
      status.revision,
      saved.cost,
      draft.picks.slice(0, saved.budget).map(({ id }) => id),
    ]),
    enabled: isSurveyed,
    start: (call) => api.compareBatch({ project: status.project }, call),
  });
  if (!comparing.result || comparing.state === 'failed' || comparing.state === 'stopped') {
    return (
      <Awaiting
        job={isSurveyed ? comparing : surveying}
        icon={IconScale}
        subject="The comparison"
        text="It sets your batch beside random ones that cost as much."
      />
    );
  }

  const { batch, cost, random, coverageBefore } = comparing.result;
  const extras = describeExtras(saved.settings);
  const sizes =
    batch.images === random.images ? '' : ` Those have about ${images(Math.round(random.images))}.`;
  const measures = [
    {
      of: 'coverage',
      text: `How well labeled images would stand in for the pool’s sound, distinct ones, each counting alike. Now it is ${percent(coverageBefore)}. More is better.`,
    },
    { of: 'duplicates', text: 'Picks that repeat another pick, or a labeled image. Fewer is better.' },
    {
      of: 'flagged',
      text: 'Picks that are blurry, dark, bright, blank, noisy or of an odd size. Fewer is usually better.',
    },
  ] as const;
  const mix = batch.classes.map(({ class: name, share }, place) => ({
    name,
    shares: [share, random.classes[place].share],
  }));
  return (
    <Page label="Why this batch">
      <Group justify="space-between" wrap="nowrap" mih={24}>
        <Hint>
          The {purchase(batch.images, cost)} that were selected, beside the mean of random batches that cost
          as much.{sizes}
          {extras && ` The batch also has ${extras}.`}
        </Hint>
        <Activity name="Comparison" {...comparing} />
      </Group>
      <SimpleGrid type="container" cols={{ base: 1, '44em': 3 }}>
        {measures.map(({ of, text }) => (
          <Card key={of} title={capitalised(of)}>
            <Group grow>
              <Share name="This batch" share={batch[of]} colour={ACCENT} />
              <Share name="Random" share={random[of]} colour={MUTED} />
            </Group>
            <SmallPrint>{text}</SmallPrint>
          </Card>
        ))}
      </SimpleGrid>
      {draft.picks.some(({ forecast }) => forecast) && (
        <Paper withBorder p="md">
          <Box maw={420}>
            <UtilityChart draft={draft} budget={explorer.budget} inMoney={saved.money !== null} />
          </Box>
        </Paper>
      )}
      {draft.fit && <UtilityFitCard fit={draft.fit} />}
      {mix.length > 0 && (
        <Card title="Class mix" text="By each image’s likeliest class, which is a guess.">
          <PairedBars
            headings={['Class', 'This batch', 'Random']}
            rows={sort(mix, ({ shares }) => -shares[1])}
            onOpen={(name) => explorer.open({ filter: { scope: 'selected', class: name }, sort: 'rank' })}
          />
        </Card>
      )}
    </Page>
  );
}

function Share({ name, share, colour }: { name: string; share: number; colour: string }) {
  return (
    <Stack gap={2}>
      <SmallPrint>{name}</SmallPrint>
      <Text fz={24} fw={600} lh={1.2} c={colour}>
        {percent(share, 1)}
      </Text>
      <Progress aria-hidden size={6} color={colour} value={100 * share} />
    </Stack>
  );
}
