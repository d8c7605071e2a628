import { number } from '../format';
import { TextField, type TextFieldProps } from './TextField';
import { readMoney, readNumber, type NumberLimits } from './typed-input';

interface Props<Value> extends Omit<TextFieldProps, 'value' | 'onCommit'> {
  value: Value | undefined;
  onCommit: (value: Value) => void;
  /** Without it, an emptied field gets its value back. */
  onClear?: () => void;
}

export function NumberField({ min, max, decimals, ...field }: Props<number> & NumberLimits) {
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

function Field<Value>(
  props: Props<Value> & { read: (text: string) => Value; write: (value: Value) => string },
) {
  const { value, read, write, onCommit, onClear, ...field } = props;
  function commit(text: string): void {
    if (!text) return void onClear?.();
    const meant = read(text);
    if (meant !== value) onCommit(meant);
  }
  return (
    <TextField
      inputMode="decimal"
      value={value === undefined ? '' : write(value)}
      onCommit={commit}
      {...field}
    />
  );
}
