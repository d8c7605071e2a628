import { Group, SegmentedControl, Slider } from '@mantine/core';
import { tickStep } from 'd3';
import { Panel } from '../components/Card';
import { SmallPrint } from '../components/text';
import { MoneyField, NumberField } from '../fields/NumberField';
import { images, number } from '../format';
import type { Limit } from './draft-request';
import { FIRST_PRICING } from './PricingControls';
import type { DraftControls } from './use-draft';

const SLIDER_STEPS = 400;
const CENT = 0.01;

export function BudgetControl({ controls }: { controls: DraftControls }) {
  const { draft, request, budget, most, preview, change } = controls;
  const { limit } = request;
  const reach = Math.min(most, draft?.horizon ?? most);
  const costs =
    draft?.pricing &&
    [draft.picks[0], draft.picks[draft.horizon - 1]].map(({ totalCost }) => Number(totalCost));

  function switchUnit(unit: string): void {
    if (unit === 'images') return change({ limit: { budget: Math.max(1, budget) } });
    const pricing = request.pricing ?? FIRST_PRICING.flat;
    const guess = budget * Number(pricing.kind === 'flat' ? pricing.price : FIRST_PRICING.flat.price);
    change({
      ...(!request.pricing && { pricing }),
      limit: { money: draft?.picks.at(budget - 1)?.totalCost ?? Math.max(CENT, guess).toFixed(2) },
    });
  }

  const slider = (asLimit: (value: number) => Limit) => ({
    thumbLabel: 'Budget',
    label: null,
    flex: 1,
    onChange: (value: number) => preview({ limit: asLimit(value) }),
    onChangeEnd: (value: number) => change({ limit: asLimit(value) }),
  });

  const units = (
    <SegmentedControl
      aria-label="Unit of the budget"
      size="xs"
      data={[
        { value: 'images', label: 'Images' },
        { value: 'money', label: 'Money' },
      ]}
      value={'budget' in limit ? 'images' : 'money'}
      onChange={switchUnit}
    />
  );

  return (
    <Panel title="Budget" aside={units}>
      {'budget' in limit ? (
        <Group wrap="nowrap">
          <Slider
            min={1 + (draft ? draft.fixed - draft.settings.testSample : 0)}
            max={reach}
            value={limit.budget}
            {...slider((value) => ({ budget: value }))}
          />
          <NumberField
            aria-label="Budget in images"
            w={96}
            min={1}
            max={most}
            value={limit.budget}
            onCommit={(value) => change({ limit: { budget: value } })}
          />
        </Group>
      ) : (
        <Group wrap="nowrap">
          <Slider
            disabled={!costs}
            {...(costs && moneyRange(costs))}
            value={Number(limit.money)}
            {...slider((value) => ({ money: value.toFixed(2) }))}
          />
          <MoneyField
            aria-label="Budget in money"
            w={96}
            value={limit.money}
            onCommit={(money) => change({ limit: { money } })}
          />
        </Group>
      )}
      {'budget' in limit && budget < limit.budget && (
        <SmallPrint>Only {images(budget)} can be picked now. The budget stays as you set it.</SmallPrint>
      )}
      {draft && !draft.nested ? (
        <SmallPrint>This strategy chooses anew for each budget.</SmallPrint>
      ) : (
        reach < most && (
          <SmallPrint>The first {number(reach)} are ranked. Type a larger budget to go on.</SmallPrint>
        )
      )}
    </Panel>
  );
}

/** Round steps, from what the first image costs to what the whole ranking does. */
function moneyRange([first, all]: number[]): { min: number; max: number; step: number; precision: number } {
  const step = Math.max(CENT, tickStep(0, all, SLIDER_STEPS) || 0);
  const min = Math.max(1, Math.ceil(first / step)) * step;
  return { min, max: Math.max(min, Math.floor(all / step) * step), step, precision: 2 };
}
