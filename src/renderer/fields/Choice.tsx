import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import type { Ref } from 'react';

interface Props<Value extends string> extends Omit<NativeSelectProps, 'value' | 'onChange' | 'data'> {
  ref?: Ref<HTMLSelectElement>;
  /** What to call each value. */
  choices: Record<Value, string>;
  value: Value | undefined;
  onChange: (value: Value) => void;
}

export function Choice<Value extends string>({ choices, onChange, ...select }: Props<Value>) {
  return (
    <NativeSelect
      data={Object.entries<string>(choices).map(([value, label]) => ({ value, label }))}
      onChange={(event) => onChange(event.target.value as Value)}
      {...select}
    />
  );
}
