import { Box, Button, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconArrowLeft, IconChartLine, IconPhotoCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { TOO_FEW_TO_TRAIN, type Status } from '../../main/api/contract';
import { Awaiting } from '../components/Awaiting';
import { Page } from '../components/Card';
import { Notice } from '../components/Notice';
import { Hint, Lead, PanelTitle } from '../components/text';
import { useBackgroundJob, type BackgroundJob } from '../engine/background';
import { api } from '../engine/client';
import { ExplorerStep } from '../explorer/ExplorerStep';
import { useExplorer, type Explorer, type Lens } from '../explorer/use-explorer';
import { images } from '../format';
import { SCOPES } from '../items/filter';
import { goToStep } from '../use-place';
import { AttributeScores } from './AttributeScores';
import { ClassScores } from './ClassScores';
import { ConfusionMatrix } from './ConfusionMatrix';
import { describeResults } from './describe-results';
import { ExportsCard } from './ExportsCard';
import { ModelLabelsCard } from './ModelLabelsCard';
import { PurchasesCard } from './PurchasesCard';
import { ScoreCard } from './ScoreCard';
import { WorstImages } from './WorstImages';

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
            {score && 'confusion' in score && <ConfusionMatrix score={score} explorer={explorer} />}
          </Row>
          {score && 'worst' in score && <WorstImages score={score} explorer={explorer} />}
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

/** The images behind a figure of the results. */
function OpenedImages({ explorer }: { explorer: Explorer }) {
  const { lens, usual, shown, look } = explorer;
  const controls = (
    <Stack gap="xs">
      <PanelTitle>{lens.filter.only?.title ?? SCOPES[lens.filter.scope]}</PanelTitle>
      <Hint>
        If a label is wrong, select its image and give it the right one. Your label replaces a vendor’s or a
        model’s, and the results follow.
      </Hint>
    </Stack>
  );

  return (
    <ExplorerStep
      explorer={explorer}
      controls={controls}
      summary={<Text size="sm">{images(shown.length)}</Text>}
      action={
        <Button flex="none" leftSection={<IconArrowLeft size={16} />} onClick={() => look(usual)}>
          Back to the results
        </Button>
      }
      grid={{
        label: 'Images of the results',
        whenEmpty: <Notice icon={IconPhotoCheck} title="No image is left" text="Go back to the results." />,
      }}
      views={{}}
    />
  );
}
