import { Checkbox, Group, Stack } from '@mantine/core';
import { useState } from 'react';
import {
  DEFAULT_EFFORT,
  describeDuration,
  describeEffortFit,
  effortSaved,
  type Pricing,
} from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { SmallPrint } from '../components/text';
import { Warning } from '../components/Warning';
import { useBusy } from '../engine/jobs';
import { Choice, choicesOf } from '../fields/Choice';
import { MoneyField, NumberField } from '../fields/NumberField';
import { lastPart, money } from '../format';
import { CONTROL } from '../messages/remedies';
import { pick } from '../picker/picker';
import { useEffortFit } from '../receive/use-effort-fit';
import { useWorkbench } from '../workbench/workbench';
import type { DraftControls } from './use-draft';

/** What the fields show until the user types their vendor's figures. */
export const FIRST_PRICING = {
  flat: { kind: 'flat', price: '0.05' },
  boxes: { kind: 'boxes', price: '0.02', perBox: '0.05' },
  hourly: { kind: 'hourly', rate: '15', ...DEFAULT_EFFORT },
} as const;

const KINDS: Record<Pricing['kind'], string> = {
  flat: 'Per image',
  table: 'From a table',
  hourly: 'By the hour',
  boxes: 'Per image and object',
};

const SECONDS = { max: 3600, decimals: 3 };

export function PricingControls({ controls }: { controls: DraftControls }) {
  const { request, budget, hasOtherPrices, change } = controls;
  const busy = useBusy();
  const { priceKinds } = useWorkbench().task.rules;
  const fit = useEffortFit();
  // The arrow keys pass through a list's choices, so none of those may open a dialog.
  const [awaitsTable, setAwaitsTable] = useState(false);
  const pricing = awaitsTable && request.pricing?.kind !== 'table' ? null : request.pricing;
  const kind = awaitsTable ? 'table' : (pricing?.kind ?? 'none');

  function price(next: Pricing): void {
    setAwaitsTable(false);
    change({ pricing: next });
  }
  /** Binds a field to one figure of the prices. */
  const figure = <Prices extends Pricing, Name extends keyof Prices>(prices: Prices, name: Name) => ({
    value: prices[name],
    onCommit: (value: Prices[Name]) => price({ ...prices, [name]: value }),
  });

  function takeTable(file: string): void {
    // The price so far serves for images that the table lacks.
    const before = request.pricing;
    if (before?.kind === 'table') price({ ...before, file });
    else price({ kind: 'table', file, otherwise: before?.kind === 'flat' ? before.price : undefined });
  }

  function chooseKind(next: typeof kind): void {
    setAwaitsTable(next === 'table');
    if (next === 'table' || next === (request.pricing?.kind ?? 'none')) return;
    if (next === 'none') change({ pricing: null, limit: { budget: Math.max(1, budget) } });
    else if (next === 'hourly' && fit)
      price({ ...FIRST_PRICING.hourly, baseSeconds: fit.baseSeconds, extraSeconds: fit.extraSeconds });
    else price(FIRST_PRICING[next]);
  }

  const choices = {
    none: 'Not given',
    ...choicesOf(priceKinds.map((name) => ({ name, title: KINDS[name] }))),
  };
  return (
    <Stack gap="xs">
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <Choice<typeof kind>
          ref={CONTROL.setPrice}
          label="Prices"
          flex={1}
          choices={choices}
          value={kind}
          onChange={chooseKind}
        />
        {pricing?.kind === 'flat' && <MoneyField label="Price" w={96} {...figure(pricing, 'price')} />}
        {pricing?.kind === 'hourly' && <MoneyField label="Hourly rate" w={96} {...figure(pricing, 'rate')} />}
        {pricing?.kind === 'table' && (
          <MoneyField
            ref={CONTROL.setPrice}
            label="If unlisted"
            w={96}
            mayBeZero
            {...figure(pricing, 'otherwise')}
            onClear={() => price({ ...pricing, otherwise: undefined })}
          />
        )}
      </Group>
      {pricing?.kind === 'boxes' && (
        <Group grow gap="xs">
          <MoneyField label="An image" mayBeZero {...figure(pricing, 'price')} />
          <MoneyField label="Each object" {...figure(pricing, 'perBox')} />
        </Group>
      )}
      {pricing?.kind === 'boxes' && (
        <Checkbox
          size="xs"
          label="Label until the money is spent"
          description="More images go, in a folder whose page says when to stop."
          checked={pricing.untilSpent ?? false}
          onChange={({ target }) => price({ ...pricing, untilSpent: target.checked })}
        />
      )}
      {kind === 'table' && (
        <SmallButton
          title={pricing?.kind === 'table' ? pricing.file : undefined}
          onClick={() => pick({ kind: 'table', title: 'Choose a table of paths and prices' }, takeTable)}
        >
          {pricing?.kind === 'table' ? lastPart(pricing.file) : 'Choose the table'}
        </SmallButton>
      )}
      {hasOtherPrices && !busy && (
        <Warning>These prices are not in use. The batch keeps those it had.</Warning>
      )}
      {pricing?.kind === 'hourly' && (
        <Group grow gap="xs">
          <NumberField label="Seconds for any" {...SECONDS} min={0.001} {...figure(pricing, 'baseSeconds')} />
          <NumberField label="More if unfamiliar" {...SECONDS} min={0} {...figure(pricing, 'extraSeconds')} />
        </Group>
      )}
      {pricing?.kind === 'hourly' && fit && <SmallPrint>{describeEffortFit(fit)}</SmallPrint>}
      {pricing?.kind === 'hourly' && <Saving controls={controls} />}
    </Stack>
  );
}

function Saving({ controls: { draft, budget } }: { controls: DraftControls }) {
  const seconds = draft?.picks[budget - 1]?.totalSeconds;
  if (draft?.pricing?.kind !== 'hourly' || seconds === undefined) return null;
  const saved = effortSaved(draft.pricing, budget, seconds);
  return (
    <SmallPrint>
      An estimate: {describeDuration(seconds)} of work. Putting similar images together saves about{' '}
      {describeDuration(saved.seconds)}, or {money(saved.money)}, if the times above are your vendor’s.
    </SmallPrint>
  );
}
