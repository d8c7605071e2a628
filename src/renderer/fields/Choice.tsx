import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import type { Ref } from 'react';

interface Props<Value extends string> extends Omit<NativeSelectProps, 'value' | 'onChange' | 'data'> {
  ref?: Ref<HTMLSelectElement>;
  /** What to call each value. */
  choices: Partial<Record<Value, string>>;
  value: Value | undefined;
  onChange: (value: Value) => void;
}

export function Choice<Value extends string>({ choices, onChange, ...select }: Props<Value>) {
  return (
    <NativeSelect
      data={Object.entries<string | undefined>(choices).map(([value, label = value]) => ({ value, label }))}
      onChange={(event) => onChange(event.target.value as Value)}
      {...select}
    />
  );
}

/** Each by its title, or else by its name. */
export function choicesOf(things: { name: string; title?: string }[]): Record<string, string> {
  return Object.fromEntries(things.map(({ name, title = name }) => [name, title]));
}
