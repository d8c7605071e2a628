import { Box, Button, Paper, SimpleGrid } from '@mantine/core';
import { IconChartLine } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { TOO_FEW_TO_TRAIN, type Status } from '../../main/api/contract';
import { Awaiting } from '../components/Awaiting';
import { Page } from '../components/Card';
import { Notice } from '../components/Notice';
import { Lead } from '../components/text';
import { useBackgroundJob, type BackgroundJob } from '../engine/background';
import { api } from '../engine/client';
import { type Lens, useExplorer } from '../explorer/use-explorer';
import { goToStep } from '../use-place';
import { AttributeScores } from './AttributeScores';
import { ClassScores } from './ClassScores';
import { ConfusionMatrix } from './ConfusionMatrix';
import { describeResults } from './describe-results';
import { ExportsCard } from './ExportsCard';
import { ModelLabelsCard } from './ModelLabelsCard';
import { OpenedImages } from './OpenedImages';
import { PurchasesCard } from './PurchasesCard';
import { ScoreCard } from './ScoreCard';

const EVERYTHING: Lens = { filter: { scope: 'all' }, sort: 'path' };

export function ResultsStep({ status }: { status: Status }) {
  const { project, revision, pending, modelLabeled } = status;
  const explorer = useExplorer(EVERYTHING, 0);
  const isBrowsing = explorer.lens !== explorer.usual;
  const job = useBackgroundJob({
    key: [revision, pending, modelLabeled].join(),
    enabled: !isBrowsing,
    start: (call) => api.evaluate({ project }, call),
  });
  const evaluation = job.state !== 'failed' && job.result;
  const score = evaluation && evaluation.accuracy !== null && evaluation;

  return (
    <>
      {isBrowsing && <OpenedImages explorer={explorer} />}
      {/* It stays mounted, so that the way back leads to the same place. */}
      <Box display={isBrowsing ? 'none' : 'contents'}>
        <Page label="Results">
          {!evaluation && (
            <Paper h={320}>
              <NoResults job={job} />
            </Paper>
          )}
          {score && <Lead>{describeResults(score)}</Lead>}
          <Row>
            {evaluation && <ScoreCard evaluation={evaluation} job={job} />}
            {(score || modelLabeled > 0) && <ModelLabelsCard explorer={explorer} />}
          </Row>
          {score && <PurchasesCard score={score} />}
          <Row>
            {evaluation && evaluation.classes.length > 0 && (
              <ClassScores evaluation={evaluation} explorer={explorer} />
            )}
            {score && <ConfusionMatrix score={score} explorer={explorer} />}
          </Row>
          {score && <AttributeScores score={score} explorer={explorer} />}
          {status.items > 0 && <ExportsCard hasModel={Boolean(score)} />}
        </Page>
      </Box>
    </>
  );
}

/** Cards side by side, where there is room. */
function Row({ children }: { children: ReactNode[] }) {
  return (
    children.some(Boolean) && (
      <SimpleGrid minColWidth="min(25em, 100%)" autoFlow="auto-fit">
        {children}
      </SimpleGrid>
    )
  );
}

function NoResults({ job }: { job: BackgroundJob<unknown> }) {
  if (job.state !== 'done')
    return (
      <Awaiting
        job={job}
        icon={IconChartLine}
        subject="The evaluation"
        text="labelpick scores what your labels can teach."
      />
    );
  return (
    <Notice icon={IconChartLine} title="There is no model yet" text={TOO_FEW_TO_TRAIN}>
      <Button onClick={() => goToStep('pool')}>Go to the pool</Button>
    </Notice>
  );
}
