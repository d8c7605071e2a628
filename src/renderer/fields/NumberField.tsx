import { Popover, Text, TextInput, type TextInputProps } from '@mantine/core';
import { useState, type Ref } from 'react';
import { number } from '../format';
import { readMoney, readNumber, type Bounds } from './typed-input';

interface Props<Value> extends Omit<TextInputProps, 'value' | 'onChange' | 'min' | 'max'> {
  ref?: Ref<HTMLInputElement>;
  value: Value | undefined;
  onCommit: (value: Value) => void;
  /** Without it, an emptied field gets its value back. */
  onClear?: () => void;
}

export function NumberField({ min, max, decimals, ...field }: Props<number> & Bounds) {
  return (
    <Field
      {...field}
      read={(text) => readNumber(text, { min, max, decimals })}
      write={decimals ? String : number}
    />
  );
}

export function MoneyField({ mayBeZero, ...field }: Props<string> & { mayBeZero?: boolean }) {
  return <Field {...field} read={(text) => readMoney(text, { mayBeZero })} write={String} />;
}

/** Commits on Enter or on leaving, since each digit on the way would start a job. Escape gives up what was typed. */
function Field<Value>({
  value,
  read,
  write,
  onCommit,
  onClear,
  ...input
}: Props<Value> & { read: (text: string) => Value; write: (value: Value) => string }) {
  const [typed, setTyped] = useState<{ text: string; problem?: string; over: Value | undefined }>();
  // A refusal is moot once the value has been set another way, such as by its slider.
  if (typed?.problem && typed.over !== value) setTyped(undefined);

  function commit(): void {
    if (!typed) return;
    const text = typed.text.trim();
    let meant: Value | undefined;
    try {
      meant = text ? read(text) : undefined;
    } catch (error) {
      return setTyped({ text, problem: (error as Error).message, over: value });
    }
    setTyped(undefined);
    if (meant === value) return;
    if (meant === undefined) onClear?.();
    else onCommit(meant);
  }

  // Beside the field, which is too narrow for a sentence.
  const withProblem: TextInputProps['inputContainer'] = (children) => (
    <Popover
      opened={typed?.problem !== undefined}
      withRoles={false}
      withinPortal={false}
      floatingStrategy="fixed"
      position="bottom-end"
      shadow="md"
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
      inputMode="decimal"
      inputWrapperOrder={['label', 'input', 'description']}
      inputContainer={withProblem}
      value={typed?.text ?? (value === undefined ? '' : write(value))}
      error={typed?.problem !== undefined}
      onChange={({ target }) => setTyped({ text: target.value, over: value })}
      onBlur={commit}
      onKeyDown={({ key }) => {
        if (key === 'Enter') commit();
        if (key === 'Escape') setTyped(undefined);
      }}
      {...input}
    />
  );
}
