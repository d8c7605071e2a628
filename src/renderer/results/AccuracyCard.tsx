import { Group, Text } from '@mantine/core';
import { least } from 'd3';
import { figureBy, type ModelScore } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { Card } from '../components/Card';
import { Figures } from '../components/Figures';
import { RevealButton } from '../components/RevealButton';
import { Hint } from '../components/text';
import { Warnings } from '../components/Warning';
import type { BackgroundJob } from '../engine/background';
import { number, percent, percentRange } from '../format';
import { Activity } from '../shell/Activity';

export function AccuracyCard({
  evaluation,
  job,
}: {
  evaluation: ModelScore & { report: string };
  job: BackgroundJob<unknown>;
}) {
  const { accuracy, balanced, measure, majority, weakest, labels, meaning, warnings, report } = evaluation;
  const [leading, isBalanced] = [figureBy(measure, evaluation), measure === 'balanced'];
  const rarest = { ...weakest, ...least(evaluation.classes, ({ images }) => images) } as typeof weakest;
  return (
    <Card title="Accuracy now" aside={<RevealButton path={report}>Show your report</RevealButton>}>
      <Group gap="xs" align="baseline">
        <Text fz={44} fw={600} lh={1.1} c={job.state === 'done' ? 'var(--accent)' : 'dimmed'}>
          {percent(leading.accuracy, 1)}
        </Text>
        {isBalanced && <Text c="dimmed">with classes equal</Text>}
      </Group>
      <Figures
        figures={{
          'Interval, at 95%': percentRange(leading),
          'Always guessing': isBalanced && percent(majority.balanced),
          'With classes equal': !isBalanced && percent(balanced, 1),
          'Labels trained on': number(labels),
        }}
      />
      <Text size="sm">
        The weakest class is <b>{weakest.name}</b>, of which the model finds {percent(weakest.recall)} (
        {percentRange(weakest)}).
        {isBalanced &&
          rarest.name !== weakest.name &&
          ` Of the rarest, ${rarest.name}, it finds ${percent(rarest.recall)} (${percentRange(rarest)}).`}
        {isBalanced &&
          ` Of all images it gets ${percent(accuracy)} right, and always guessing ${majority.name} gets ${percent(majority.accuracy)}.`}
      </Text>
      <Hint>{meaning}</Hint>
      <Warnings messages={warnings} />
      <Group h={24} mt="auto">
        <Activity name="Evaluating" {...job} />
        {job.state === 'stopped' && (
          <SmallButton size="compact-xs" onClick={job.restart}>
            Bring it up to date
          </SmallButton>
        )}
      </Group>
    </Card>
  );
}
