import { Alert, Anchor, Button, Divider, Group, Stack, Text } from '@mantine/core';
import { IconArrowRight, IconListNumbers, IconPhotoPlus } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import type { RankedImage, Status } from '../../main/api/contract';
import { ImageDetails } from '../components/ImageDetails';
import { ImageGrid, type GridHandle } from '../components/ImageGrid';
import { Notice } from '../components/Notice';
import { Panes } from '../components/Panes';
import { useJobs } from '../engine/jobs';
import { images, money, number, percent } from '../format';
import { goTo } from '../use-place';
import { BudgetControl } from './BudgetControl';
import { PricingControls } from './PricingControls';
import { StrategyControls } from './StrategyControls';
import { useDraft, type DraftControls } from './use-draft';
import { UtilityChart } from './UtilityChart';

export function SelectStep({ status }: { status: Status }) {
  const controls = useDraft(status);
  if (status.pool > 0) return controls && <Ranking status={status} controls={controls} />;
  return (
    <Notice
      icon={IconPhotoPlus}
      title="There is nothing to choose from"
      text="The pool has no image that is neither labeled nor pending."
    >
      <Button onClick={() => goTo({ project: status.project, step: 'pool' })}>Go to the pool</Button>
    </Notice>
  );
}

function Ranking({ status, controls }: { status: Status; controls: DraftControls }) {
  const { draft, wish, budget, rank } = controls;
  const busy = useJobs().running !== null;
  const grid = useRef<GridHandle>(null);
  const [wanted, setSelected] = useState(0);
  const picks = draft?.picks ?? [];
  const selected = Math.min(wanted, picks.length - 1);
  const pick = picks.at(selected);
  const cost = picks[budget - 1]?.totalCost;

  const sidebar = (
    <Stack>
      {draft?.stale && (
        <Alert color="yellow" p="sm" role="note">
          The pool or the labels have changed since this ranking.
          <Button size="xs" mt="xs" display="block" disabled={busy} onClick={() => void rank()}>
            Rank again
          </Button>
        </Alert>
      )}
      {draft?.notes.map((note) => (
        <Alert key={note} color="blue" p="sm" role="note">
          {note}
        </Alert>
      ))}
      <BudgetControl pool={status.pool} controls={controls} />
      <PricingControls controls={controls} />
      {draft && <UtilityChart draft={draft} budget={budget} inMoney={'money' in wish.limit} />}
      <Divider />
      <StrategyControls controls={controls} />
    </Stack>
  );

  const footer = (
    <>
      <Group>
        <Text size="sm">
          {draft || 'budget' in wish.limit
            ? `${number(budget)} of ${images(status.pool)}`
            : images(status.pool)}
          {cost && ` · ${money(cost)}`}
        </Text>
        {draft && (
          <Anchor component="button" size="sm" c="var(--accent)" onClick={() => grid.current?.showDivider()}>
            Show where the budget ends
          </Anchor>
        )}
      </Group>
      <Button
        disabled={!draft || draft.stale || busy}
        rightSection={<IconArrowRight size={16} />}
        onClick={() => goTo({ project: status.project, step: 'send' })}
      >
        Send this batch
      </Button>
    </>
  );

  return (
    <Panes
      controls={sidebar}
      footer={footer}
      details={
        pick && (
          <ImageDetails
            status={status}
            image={pick}
            title={`Rank ${number(pick.rank)}`}
            facts={factsOf(pick, budget)}
          />
        )
      }
    >
      {draft ? (
        <ImageGrid
          ref={grid}
          label="Ranked images"
          status={status}
          count={picks.length}
          imageAt={(cell) => picks[cell]}
          numbered
          divider={
            budget <= picks.length
              ? { at: budget, text: `The budget of ${images(budget)} ends here` }
              : undefined
          }
          selected={selected}
          onSelect={setSelected}
        />
      ) : (
        <Notice
          icon={IconListNumbers}
          title={busy ? 'Ranking the pool' : 'Ready to rank'}
          text="labelpick puts the pool in the order in which it is worth labeling. After that, the budget moves at once."
        >
          <Button loading={busy} onClick={() => void rank()}>
            Rank the pool
          </Button>
        </Notice>
      )}
    </Panes>
  );
}

function factsOf({ rank, gain, forecast, totalCost }: RankedImage, budget: number): [string, string][] {
  const facts: [string, string][] = [['In the batch', rank <= budget ? 'Yes' : 'No']];
  if (gain !== null) facts.push(['Gain', gain.toPrecision(2)]);
  if (forecast) facts.push(['Utility up to here', percent(forecast.utility, 1)]);
  if (totalCost) facts.push(['Cost up to here', money(totalCost)]);
  return facts;
}
