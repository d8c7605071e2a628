import { Popover, Text, TextInput, type TextInputProps } from '@mantine/core';
import { useState, type Ref } from 'react';

export interface TextFieldProps extends Omit<TextInputProps, 'value' | 'onChange' | 'min' | 'max'> {
  ref?: Ref<HTMLInputElement>;
  value: string;
  /** It may throw a message for the user. What was typed stays in view until its promise has ended. */
  onCommit: (text: string) => Promise<unknown> | void;
}

/** Commits on Enter or on leaving, since each key on the way would start a job. Escape gives up what was typed. */
export function TextField({ value, onCommit, ...input }: TextFieldProps) {
  const [typed, setTyped] = useState<{ text: string; isCommitted?: true; problem?: string; over?: string }>();
  // A refusal is moot once the value has been set another way, such as by its slider.
  if (typed?.problem && typed.over !== value) setTyped(undefined);

  function commit(): void {
    if (!typed || typed.isCommitted) return;
    const text = typed.text.trim();
    try {
      const saving = text === value ? undefined : onCommit(text);
      const committed = { text, isCommitted: true } as const;
      setTyped(saving ? committed : undefined);
      void saving?.then(() => setTyped((current) => (current === committed ? undefined : current)));
    } catch (error) {
      setTyped({ text, problem: (error as Error).message, over: value });
    }
  }

  // Beside the field, which is too narrow for a sentence.
  const withProblem: TextInputProps['inputContainer'] = (children) => (
    <Popover
      opened={typed?.problem !== undefined}
      withRoles={false}
      withinPortal={false}
      floatingStrategy="fixed"
      position="bottom-end"
      transitionProps={{ duration: 0 }}
    >
      <Popover.Target>
        <div>{children}</div>
      </Popover.Target>
      <Popover.Dropdown maw={280} px="xs" py={6} style={{ pointerEvents: 'none' }}>
        <Text role="alert" size="xs" c="var(--mantine-color-error)">
          {typed?.problem}
        </Text>
      </Popover.Dropdown>
    </Popover>
  );

  return (
    <TextInput
      inputContainer={withProblem}
      value={typed?.text ?? value}
      error={typed?.problem !== undefined}
      data-mantine-stop-propagation={(typed && !typed.isCommitted) || undefined}
      onChange={({ target }) => setTyped({ text: target.value })}
      onBlur={commit}
      onKeyDown={({ key }) => {
        if (key === 'Enter') commit();
        if (key === 'Escape') setTyped(undefined);
      }}
      {...input}
    />
  );
}
