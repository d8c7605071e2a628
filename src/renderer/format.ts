export function number(value: number): string {
  return value.toLocaleString('en');
}

export function images(amount: number): string {
  return `${number(amount)} ${amount === 1 ? 'image' : 'images'}`;
}

export function percent(share: number, digits = 0): string {
  return `${(100 * share).toFixed(digits)}%`;
}

export function dateAndTime(iso: string): string {
  return new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function lastPart(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
