import { NumberInput, type NumberInputProps } from '@mantine/core';
import { useState } from 'react';

interface Props extends Omit<NumberInputProps, 'value' | 'onChange'> {
  value: number | string | undefined;
  min: number;
  max?: number;
  /** By default, none. */
  decimals?: number;
  onCommit: (value: number) => void;
  /** Without it, an emptied field gets its value back. */
  onClear?: () => void;
}

const LARGEST = 999_999_999;

/** Commits on Enter or on leaving, since each digit on the way would start a job. */
export function NumberField({ value, onCommit, onClear, min, max = LARGEST, decimals = 0, ...input }: Props) {
  const [typed, setTyped] = useState<number | string>();

  function commit(): void {
    setTyped(undefined);
    if (typed === undefined) return;
    if (typed === '' || Number.isNaN(Number(typed))) return value === undefined ? undefined : onClear?.();
    const allowed = Math.min(max, Math.max(min, Number(typed)));
    if (allowed !== Number(value)) onCommit(allowed);
  }

  return (
    <NumberInput
      hideControls
      allowDecimal={decimals > 0}
      decimalScale={decimals}
      allowNegative={false}
      // With decimals, a typed comma is their mark.
      thousandSeparator={decimals === 0 && ','}
      inputWrapperOrder={['label', 'input', 'description']}
      value={typed ?? value ?? ''}
      onChange={setTyped}
      onBlur={commit}
      onKeyDown={({ key }) => key === 'Enter' && commit()}
      {...input}
    />
  );
}
