import { Paper, Table, Text } from '@mantine/core';
import { IconChartLine } from '@tabler/icons-react';
import { sum } from 'd3';
import type { Summary } from '../../main/api/contract';
import { Awaiting } from '../components/Awaiting';
import { Card } from '../components/Card';
import { Figures } from '../components/Figures';
import { RevealButton } from '../components/RevealButton';
import { useBackgroundJob } from '../engine/background';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import type { Explorer } from '../explorer/use-explorer';
import { useWorkbench } from '../explorer/workbench';
import { number, percent } from '../format';
import { RowHeading } from './RowHeading';

type Row = Summary['classes'][number];

const COLUMNS: { title: string; of: (row: Row) => number | null; show: (value: number) => string }[] = [
  { title: 'Images', of: (row) => row.images, show: number },
  { title: 'Boxes', of: (row) => row.boxes, show: number },
  { title: 'Coverage of the pool', of: (row) => row.coverage, show: percent },
  { title: 'Average precision', of: (row) => row.averagePrecision, show: percent },
];

/** The results of tags or boxes. */
export function SummaryCard({ explorer }: { explorer: Explorer }) {
  const { project, revision } = useWorkbench().status;
  const job = useBackgroundJob({
    key: String(revision),
    enabled: useJobs().running === null && explorer.lens === explorer.usual,
    start: (call) => api.summarise({ project }, call),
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
  const columns = COLUMNS.filter(({ of }) => classes.some((row) => of(row) !== null));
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
      <Text size="sm" c="dimmed">
        {meaning}
        {classes.some(({ coverage }) => coverage !== null) &&
          ' A class with a low coverage has objects in the pool that are unlike any labeled one.'}
      </Text>
      <Table layout="fixed" style={{ fontVariantNumeric: 'tabular-nums' }}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Class</Table.Th>
            {columns.map(({ title }) => (
              <Table.Th key={title} ta="right">
                {title}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {classes.map((row) => (
            <Table.Tr key={row.name} ta="right">
              <RowHeading
                title={row.name}
                onOpen={() => explorer.open({ filter: { scope: 'labeled', class: row.name }, sort: 'path' })}
              />
              {columns.map(({ title, of, show }) => (
                <Table.Td key={title}>{of(row) === null ? '–' : show(of(row) ?? 0)}</Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Card>
  );
}
