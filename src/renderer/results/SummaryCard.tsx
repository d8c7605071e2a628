import { Paper } from '@mantine/core';
import { IconChartLine } from '@tabler/icons-react';
import { sum } from 'd3';
import { Awaiting } from '../components/Awaiting';
import { Card } from '../components/Card';
import { Figures } from '../components/Figures';
import { FigureTable } from '../components/FigureTable';
import { RevealButton } from '../components/RevealButton';
import { Hint } from '../components/text';
import { useBackgroundJob } from '../engine/background';
import { api } from '../engine/client';
import type { Explorer } from '../explorer/use-explorer';
import { useWorkbench } from '../explorer/workbench';
import { number, percent } from '../format';

const share = (value: number | null): string | null => (value === null ? null : percent(value));

/** The results of tags or boxes. */
export function SummaryCard({ explorer }: { explorer: Explorer }) {
  const { project, revision } = useWorkbench().status;
  const job = useBackgroundJob({
    key: String(revision),
    enabled: explorer.lens === explorer.usual,
    start: (call) => api.evaluate({ project }, call),
  });
  if (!job.result || job.state === 'failed' || job.state === 'stopped') {
    return (
      <Paper h={320}>
        <Awaiting
          job={job}
          icon={IconChartLine}
          subject="The summary"
          text="labelpick counts your labels, and scores what it can."
        />
      </Paper>
    );
  }

  const { labels, meanAveragePrecision, meaning, classes, report } = job.result;

  const boxes = sum(classes, (row) => row.boxes);
  return (
    <Card title="The labels so far" aside={<RevealButton path={report}>Show your report</RevealButton>}>
      <Figures
        figures={{
          'Mean average precision': meanAveragePrecision !== null && percent(meanAveragePrecision, 1),
          'Labeled images': number(labels),
          Boxes: boxes > 0 && number(boxes),
        }}
      />
      <Hint>
        {meaning}
        {classes.some(({ coverage }) => coverage !== null) &&
          ' A class with a low coverage has objects in the pool that are unlike any labeled one.'}
      </Hint>
      <FigureTable
        subject="Class"
        rows={classes}
        nameOf={({ name }) => name}
        onOpen={({ name }) => explorer.open({ filter: { scope: 'labeled', class: name }, sort: 'path' })}
        columns={{
          Images: (row) => number(row.images),
          Boxes: (row) => row.boxes && number(row.boxes),
          'Coverage of the pool': (row) => share(row.coverage),
          'Average precision': (row) => share(row.averagePrecision),
        }}
      />
    </Card>
  );
}
