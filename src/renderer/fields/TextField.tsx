import { TextInput, type TextInputProps } from '@mantine/core';
import { useState } from 'react';

interface Props extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: string;
  /** What was typed stays in view until this has ended. */
  onCommit: (value: string) => Promise<unknown>;
}

/** Commits on Enter or on leaving. Escape gives up what was typed. */
export function TextField({ value, onCommit, ...input }: Props) {
  const [typed, setTyped] = useState<{ text: string; committed?: true }>();

  async function commit(): Promise<void> {
    if (!typed || typed.committed) return;
    const text = typed.text.trim();
    if (text === value) return setTyped(undefined);
    const committed = { text, committed: true } as const;
    setTyped(committed);
    await onCommit(text);
    setTyped((current) => (current === committed ? undefined : current));
  }

  return (
    <TextInput
      value={typed?.text ?? value}
      data-mantine-stop-propagation={(typed && !typed.committed) || undefined}
      onChange={({ target }) => setTyped({ text: target.value })}
      onBlur={() => void commit()}
      onKeyDown={({ key }) => {
        if (key === 'Enter') void commit();
        if (key === 'Escape') setTyped(undefined);
      }}
      {...input}
    />
  );
}
