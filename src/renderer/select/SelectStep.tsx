import { Button, Divider, Group, Stack, Text } from '@mantine/core';
import { IconArrowRight, IconChecklist, IconListNumbers, IconPhotoPlus } from '@tabler/icons-react';
import { useRef } from 'react';
import { costRangeOf, describeShare, type Status } from '../../main/api/contract';
import { AttributesView } from '../attributes/AttributesView';
import { LinkButton } from '../components/buttons';
import { Notice } from '../components/Notice';
import { SmallPrint } from '../components/text';
import { Callout, Warning, Warnings } from '../components/Warning';
import { useBackgroundJob } from '../engine/background';
import { api } from '../engine/client';
import { useBusy } from '../engine/jobs';
import { ExplorerStep } from '../explorer/ExplorerStep';
import { useExplorer, type Lens } from '../explorer/use-explorer';
import { costOf, countObjects, images, number } from '../format';
import type { GridHandle } from '../grid/Grid';
import { RehearsalView } from '../rehearsal/RehearsalView';
import { goToStep, usePlace } from '../use-place';
import { WhyBatch } from '../why/WhyBatch';
import { LastEdit, useUndoKey } from '../workbench/undo';
import { useWorkbench } from '../workbench/workbench';
import { BudgetControl } from './BudgetControl';
import { CapsControl } from './CapsControl';
import { describeBatch, describeStaleness } from './describe-batch';
import { ExtrasControl } from './ExtrasControl';
import { Forecast, type ForecastProps } from './Forecast';
import { PricingControls } from './PricingControls';
import { StrategyControls } from './StrategyControls';
import { useDraft, type DraftControls } from './use-draft';
import { WhereControl } from './WhereControl';

const RANKING: Lens = { filter: { scope: 'ranked' }, sort: 'rank' };

export function SelectStep({ status }: { status: Status }) {
  const controls = useDraft(status);

  const busy = useBusy();
  const hasImages = status.pool > 0;
  useUndoKey(!hasImages);
  const audit = status.batches.find((batch) => batch.state === 'draft' && batch.audit && !batch.stale);

  if (audit) {
    return (
      <Notice
        icon={IconChecklist}
        title="The draft is an audit"
        text={`Its ${images(audit.budget)} are drawn at random, so there is nothing to choose. A ranking would take its place.`}
      >
        <Group gap="xs">
          <Button variant="default" loading={busy} onClick={() => void controls?.rank()}>
            Rank the pool instead
          </Button>
          <Button onClick={() => goToStep('send')}>Send the audit</Button>
        </Group>
      </Notice>
    );
  }
  if (hasImages) return controls && <Ranking status={status} controls={controls} />;
  return (
    <Notice
      icon={IconPhotoPlus}
      title="There is nothing to choose from"
      text="Every image in the pool is labeled, pending or never to be sent."
    >
      <Button onClick={() => goToStep('pool')}>Go to the pool</Button>
      <LastEdit />
    </Notice>
  );
}

function Ranking({ status, controls }: { status: Status; controls: DraftControls }) {
  const { draft, request, budget, rank, strategies } = controls;
  const busy = useBusy();
  const explorer = useExplorer(RANKING, budget);
  const fitting = useBackgroundJob({
    key: [status.revision, status.pool, status.pending].join(),
    enabled: status.metric !== null,
    start: (call) => api.learningCurve({ project: status.project }, call),
  });
  const grid = useRef<GridHandle>(null);
  const { view = 'grid' } = usePlace();
  const last = draft?.picks[budget - 1];
  const costRange = costRangeOf({ pricing: draft?.pricing ?? null, size: budget, boxes: last?.boxes });
  const cost = last?.totalCost && costOf(last.totalCost, costRange);
  const share = describeShare(budget, { poolSize: status.pool, settings: draft?.settings ?? request });

  const summary = (
    <Group gap="0 var(--mantine-spacing-md)">
      <Text size="sm">
        {draft || 'budget' in request.limit ? share : images(status.pool)}
        {costRange && ` · about ${countObjects(costRange.boxes.expected)}`}
        {cost && ` · ${cost}`}
        {status.withheld.images > 0 && ` · ${number(status.withheld.images)} stay home`}
        {status.kept > 0 && ` · ${number(status.kept)} kept`}
      </Text>
      {draft && view === 'grid' && explorer.lens.sort === 'rank' && (
        <LinkButton size="sm" onClick={() => grid.current?.showDivider()}>
          Show where the budget ends
        </LinkButton>
      )}
    </Group>
  );
  const action = (
    <Button
      flex="none"
      disabled={!draft || draft.stale || busy}
      rightSection={<IconArrowRight size={16} />}
      onClick={() => goToStep('send')}
    >
      Send this batch
    </Button>
  );
  const unranked = (
    <Notice
      icon={IconListNumbers}
      title={busy ? 'Ranking the pool' : 'Ready to rank'}
      text="labelpick puts the pool in the order in which it is worth labeling. After that, the budget moves at once."
    >
      <Button loading={busy} onClick={() => void rank()}>
        Rank the pool
      </Button>
    </Notice>
  );

  return (
    <ExplorerStep
      {...{ explorer, summary, action }}
      lead={describeBatch(controls, fitting.result)}
      controls={<Sidebar {...{ controls, fitting }} />}
      grid={{ label: 'Ranked images', whenEmpty: unranked }}
      gridRef={grid}
      views={{
        why: { title: 'Why', content: draft ? <WhyBatch draft={draft} explorer={explorer} /> : unranked },
        attributes: { title: 'Attributes', content: <AttributesView explorer={explorer} /> },
        ...(status.mayRehearse && {
          rehearsal: { title: 'Rehearsal', content: <RehearsalView strategies={strategies} /> },
        }),
      }}
    />
  );
}

function Sidebar({ controls, fitting }: ForecastProps) {
  const { status } = useWorkbench();
  const { draft, rank, change } = controls;
  const suggested = draft?.suggestedTestSample;
  const busy = useBusy();
  return (
    <Stack>
      {draft?.stale && (
        <Warning action={{ children: 'Rank again', onClick: () => void rank() }}>
          {describeStaleness(status)} this ranking.
        </Warning>
      )}
      <Warnings color="blue" messages={draft?.notes} />
      {!draft?.stale && <Warnings messages={draft?.warnings} />}
      <BudgetControl controls={controls} />
      <PricingControls controls={controls} />
      <Forecast {...{ controls, fitting }} />
      {suggested && (
        <Callout
          action={{
            children: `Set ${images(suggested)} aside`,
            variant: 'default',
            onClick: () => change({ testSample: suggested }),
          }}
        >
          Only a random test sample can show what this batch buys. One serves every later batch.
        </Callout>
      )}
      {draft?.decidedSince && !draft.stale && (
        <SmallPrint>
          The batch has refilled around your decisions, which the ranking does not know of.{' '}
          <LinkButton underline="always" disabled={busy} onClick={() => void rank({}, { afresh: true })}>
            Rank anew with them
          </LinkButton>
        </SmallPrint>
      )}
      <Divider />
      <StrategyControls controls={controls} />
      <Divider />
      <ExtrasControl controls={controls} />
      <WhereControl controls={controls} />
      <CapsControl controls={controls} />
    </Stack>
  );
}
