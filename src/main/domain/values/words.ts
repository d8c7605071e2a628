// Figures and lists, as the engine, the command line and the page all write them.

export function number(value: number): string {
  return value.toLocaleString('en');
}

/** "1 image", "2,000 images". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${number(amount)} ${amount === 1 ? one : many}`;
}

export function list(words: string[]): string {
  return new Intl.ListFormat('en-GB').format(words);
}

/** "+1.2", "−0.4". */
export function signed(value: number): string {
  return value
    .toLocaleString('en', { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: 'exceptZero' })
    .replace('-', '−');
}
