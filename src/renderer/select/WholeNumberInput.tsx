import { NumberInput, type NumberInputProps } from '@mantine/core';
import { useState } from 'react';

interface Props extends Omit<NumberInputProps, 'value' | 'onChange'> {
  value: number;
  min: number;
  max?: number;
  onCommit: (value: number) => void;
}

/** Commits on Enter or on leaving, since each digit on the way would start a job. */
export function WholeNumberInput({ value, onCommit, min, max = Number.MAX_SAFE_INTEGER, ...input }: Props) {
  const [typed, setTyped] = useState<number | string>();

  function commit(): void {
    setTyped(undefined);
    if (typed === undefined || typed === '') return;
    const allowed = Math.min(max, Math.max(min, Number(typed)));
    if (allowed !== value) onCommit(allowed);
  }

  return (
    <NumberInput
      hideControls
      allowDecimal={false}
      allowNegative={false}
      thousandSeparator=","
      value={typed ?? value}
      onChange={setTyped}
      onBlur={commit}
      onKeyDown={({ key }) => key === 'Enter' && commit()}
      {...input}
    />
  );
}
