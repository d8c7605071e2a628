import { Group, Stack } from '@mantine/core';
import { useState } from 'react';
import { DEFAULT_EFFORT, describeDuration, type Pricing } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { SmallPrint } from '../components/text';
import { useWorkbench } from '../explorer/workbench';
import { Choice } from '../fields/Choice';
import { MoneyField, NumberField } from '../fields/NumberField';
import { lastPart, money } from '../format';
import { CONTROL } from '../messages/remedies';
import { usePicker } from '../picker/picker';
import type { DraftControls } from './use-draft';

/** What the fields show until the user types their vendor's figures. */
export const FIRST_PRICING = {
  flat: { kind: 'flat', price: '0.05' },
  boxes: { kind: 'boxes', price: '0.02', perBox: '0.05' },
  hourly: { kind: 'hourly', rate: '15', ...DEFAULT_EFFORT },
} as const;

const KINDS = {
  none: 'Not given',
  flat: 'Per image',
  table: 'From a table',
  hourly: 'By the hour',
};
const KINDS_FOR_BOXES = { ...KINDS, boxes: 'Per image and box' };

const SECONDS = { max: 3600, decimals: 3 };

export function PricingControls({ controls }: { controls: DraftControls }) {
  const {
    request: { pricing },
    budget,
    change,
  } = controls;
  const pick = usePicker();
  // The arrow keys pass through a list's choices, so none of those may open a dialog.
  const [awaitsTable, setAwaitsTable] = useState(false);
  const kinds = useWorkbench().task.hasBoxes ? KINDS_FOR_BOXES : (KINDS as typeof KINDS_FOR_BOXES);
  function price(next: Pricing): void {
    setAwaitsTable(false);
    change({ pricing: next });
  }
  const kind = awaitsTable ? 'table' : (pricing?.kind ?? 'none');
  const chooseTable = (): void =>
    pick({ kind: 'table', title: 'Choose a table of paths and prices' }, (file) =>
      // The price so far serves for images that the table lacks.
      price({
        kind: 'table',
        file,
        otherwise:
          pricing?.kind === 'flat'
            ? pricing.price
            : pricing?.kind === 'table'
              ? pricing.otherwise
              : undefined,
      }),
    );

  function chooseKind(next: keyof typeof KINDS_FOR_BOXES): void {
    setAwaitsTable(next === 'table');
    if (next === 'table' || next === (pricing?.kind ?? 'none')) return;
    if (next === 'none') change({ pricing: null, limit: { budget: Math.max(1, budget) } });
    else price(FIRST_PRICING[next]);
  }

  return (
    <Stack gap="xs">
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <Choice
          ref={CONTROL.setPrice}
          label="Prices"
          flex={1}
          choices={kinds}
          value={kind}
          onChange={chooseKind}
        />
        {pricing?.kind === 'flat' && kind === 'flat' && (
          <MoneyField
            label="Price"
            w={96}
            value={pricing.price}
            onCommit={(value) => price({ ...pricing, price: value })}
          />
        )}
        {pricing?.kind === 'table' && (
          <MoneyField
            ref={CONTROL.setPrice}
            label="If unlisted"
            w={96}
            mayBeZero
            value={pricing.otherwise}
            onCommit={(otherwise) => price({ ...pricing, otherwise })}
            onClear={() => price({ ...pricing, otherwise: undefined })}
          />
        )}
        {pricing?.kind === 'hourly' && kind === 'hourly' && (
          <MoneyField
            label="Hourly rate"
            w={96}
            value={pricing.rate}
            onCommit={(rate) => price({ ...pricing, rate })}
          />
        )}
      </Group>
      {pricing?.kind === 'boxes' && kind === 'boxes' && (
        <Group grow gap="xs">
          <MoneyField
            label="An image"
            mayBeZero
            value={pricing.price}
            onCommit={(value) => price({ ...pricing, price: value })}
          />
          <MoneyField
            label="Each box"
            value={pricing.perBox}
            onCommit={(perBox) => price({ ...pricing, perBox })}
          />
        </Group>
      )}
      {kind === 'table' && (
        <SmallButton title={pricing?.kind === 'table' ? pricing.file : undefined} onClick={chooseTable}>
          {pricing?.kind === 'table' ? lastPart(pricing.file) : 'Choose the table'}
        </SmallButton>
      )}
      {pricing?.kind === 'hourly' && kind === 'hourly' && (
        <>
          <Group grow gap="xs">
            <NumberField
              label="Seconds for any"
              {...SECONDS}
              min={0.001}
              value={pricing.baseSeconds}
              onCommit={(baseSeconds) => price({ ...pricing, baseSeconds })}
            />
            <NumberField
              label="More if unfamiliar"
              {...SECONDS}
              min={0}
              value={pricing.extraSeconds}
              onCommit={(extraSeconds) => price({ ...pricing, extraSeconds })}
            />
          </Group>
          <Saving controls={controls} />
        </>
      )}
    </Stack>
  );
}

function Saving({ controls: { draft, budget } }: { controls: DraftControls }) {
  const seconds = draft?.picks[budget - 1]?.totalSeconds;
  if (draft?.pricing?.kind !== 'hourly' || seconds === undefined) return null;
  const { rate, baseSeconds, extraSeconds } = draft.pricing;
  const saved = Math.max(0, budget * baseSeconds + (budget - 1) * extraSeconds - seconds);
  return (
    <SmallPrint>
      An estimate: {describeDuration(seconds)} of work. Putting similar images together saves about{' '}
      {describeDuration(saved)}, or {money(((saved * Number(rate)) / 3600).toFixed(2))}, if the times above
      are your vendor’s.
    </SmallPrint>
  );
}
