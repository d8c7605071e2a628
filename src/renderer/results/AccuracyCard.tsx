import { Button, Group, Text } from '@mantine/core';
import type { ReportedEvaluation } from '../../main/api/contract';
import { Activity } from '../components/Activity';
import { Card } from '../components/Card';
import { Figures } from '../components/Figures';
import { RevealButton } from '../components/RevealButton';
import { Warning } from '../components/Warning';
import type { BackgroundJob } from '../engine/background';
import { number, percent, percentRange } from '../format';

export function AccuracyCard({
  evaluation,
  job,
}: {
  evaluation: ReportedEvaluation;
  job: BackgroundJob<unknown>;
}) {
  const { accuracy, balancedAccuracy, labels, meaning, warnings, report } = evaluation;
  return (
    <Card title="Accuracy now" aside={<RevealButton path={report}>Show your report</RevealButton>}>
      <Text fz={44} fw={600} lh={1.1} c={job.state === 'done' ? 'var(--accent)' : 'dimmed'}>
        {percent(accuracy, 1)}
      </Text>
      <Figures
        figures={{
          'Interval, at 95%': percentRange(evaluation),
          'With classes equal': percent(balancedAccuracy, 1),
          'Labels trained on': number(labels),
        }}
      />
      <Text size="sm" c="dimmed">
        {meaning}
      </Text>
      {warnings.map((warning) => (
        <Warning key={warning}>{warning}</Warning>
      ))}
      <Group h={24} mt="auto">
        <Activity name="Evaluating" {...job} />
        {job.state === 'stopped' && (
          <Button variant="default" size="compact-xs" onClick={job.restart}>
            Bring it up to date
          </Button>
        )}
      </Group>
    </Card>
  );
}
