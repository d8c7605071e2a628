import { Box, Button, Paper, SimpleGrid } from '@mantine/core';
import { IconChartLine } from '@tabler/icons-react';
import { TASK_TRAITS, TOO_FEW_TO_TRAIN, type ReportedEvaluation, type Status } from '../../main/api/contract';
import { Awaiting } from '../components/Awaiting';
import { Page } from '../components/Card';
import { Notice } from '../components/Notice';
import { Lead } from '../components/text';
import { useBackgroundJob, type BackgroundJob } from '../engine/background';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { type Lens, useExplorer } from '../explorer/use-explorer';
import { goTo } from '../use-place';
import { AccuracyCard } from './AccuracyCard';
import { AttributeScores } from './AttributeScores';
import { ClassScores } from './ClassScores';
import { ConfusionMatrix } from './ConfusionMatrix';
import { describeResults } from './describe-results';
import { ExportsCard } from './ExportsCard';
import { ModelLabelsCard } from './ModelLabelsCard';
import { OpenedImages } from './OpenedImages';
import { PurchasesCard } from './PurchasesCard';
import { SummaryCard } from './SummaryCard';

const EVERYTHING: Lens = { filter: { scope: 'all' }, sort: 'path' };

const TWO_IF_WIDE = { base: 1, '52em': 2 };

export function ResultsStep({ status }: { status: Status }) {
  const { project, revision, pending, modelLabeled } = status;
  const explorer = useExplorer(EVERYTHING, 0);
  const isBrowsing = explorer.lens !== explorer.usual;
  const { isSingle } = TASK_TRAITS[status.task];
  const evaluating = useBackgroundJob({
    key: [revision, pending, modelLabeled].join(),
    enabled: useJobs().running === null && !isBrowsing && isSingle,
    start: (call) => api.evaluate({ project }, call),
  });
  const evaluation = evaluating.result;

  return (
    <>
      {isBrowsing && <OpenedImages explorer={explorer} />}
      {/* It stays mounted, so that the way back leads to the same place. */}
      <Box display={isBrowsing ? 'none' : 'contents'}>
        <Page label="Results">
          {!isSingle ? (
            <SummaryCard explorer={explorer} />
          ) : evaluation && evaluation.accuracy !== null && evaluating.state !== 'failed' ? (
            <>
              <Lead>{describeResults(evaluation)}</Lead>
              <SimpleGrid type="container" cols={TWO_IF_WIDE}>
                <AccuracyCard evaluation={evaluation} job={evaluating} />
                <ModelLabelsCard explorer={explorer} />
              </SimpleGrid>
              <PurchasesCard evaluation={evaluation} />
              <SimpleGrid type="container" cols={TWO_IF_WIDE}>
                <ClassScores evaluation={evaluation} onOpen={explorer.openList} />
                <ConfusionMatrix evaluation={evaluation} onOpen={explorer.openList} />
              </SimpleGrid>
              <AttributeScores evaluation={evaluation} onOpen={explorer.openList} />
            </>
          ) : (
            <>
              <NoModel project={project} job={evaluating} />
              {modelLabeled > 0 && <ModelLabelsCard explorer={explorer} />}
            </>
          )}
          {status.items > 0 && <ExportsCard hasModel={Boolean(evaluation)} />}
        </Page>
      </Box>
    </>
  );
}

function NoModel({ project, job }: { project: string; job: BackgroundJob<ReportedEvaluation | null> }) {
  return (
    <Paper h={320}>
      {job.state === 'done' ? (
        <Notice icon={IconChartLine} title="There is no model yet" text={TOO_FEW_TO_TRAIN}>
          <Button onClick={() => goTo({ project, step: 'pool' })}>Go to the pool</Button>
        </Notice>
      ) : (
        <Awaiting
          job={job}
          icon={IconChartLine}
          subject="The model"
          text="labelpick trains a classifier on your labels, and scores it."
        />
      )}
    </Paper>
  );
}
