// The one parser of numbers as people write them.

export type DecimalMark = '.' | ',';

const MARKS: DecimalMark[] = ['.', ','];
const SHAPES = {
  '.': /^[-+]?(?=\.?\d)(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?(e[-+]?\d+)?$/i,
  ',': /^[-+]?(?=,?\d)(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?(e[-+]?\d+)?$/i,
};
const THOUSANDS_GAP = /(?<=\d)[ '’](?=\d{3}(\D|$))/g;

/** As JavaScript writes it. Undefined if it is no number under this mark. */
export function plainNumber(written: string, mark: DecimalMark): string | undefined {
  const text = written.normalize('NFKC').trim().replace(THOUSANDS_GAP, '').replace('−', '-');
  if (!SHAPES[mark].test(text)) return undefined;
  return mark === '.' ? text.replaceAll(',', '') : text.replaceAll('.', '').replace(',', '.');
}

/** A measurement, whose last point or comma marks its decimals. NaN for anything else. */
export function numberIn(text = ''): number {
  // A file of features has millions, nearly always plain.
  const quick = Number(text.trim() || NaN);
  if (!Number.isNaN(quick)) return quick;
  return Number(plainNumber(text, text.lastIndexOf(',') > text.lastIndexOf('.') ? ',' : '.'));
}

/** Whether it is another number under each mark, as `1.200` and `1,200` are. */
export function isDoubtful(text: string): boolean {
  return /^[-+−]?[1-9]\d{0,2}[.,]\d{3}$/.test(text);
}

/** The mark under which alone all these are numbers. */
export function markShownBy(texts: string[]): DecimalMark | undefined {
  const fitting = MARKS.filter((mark) => texts.every((text) => plainNumber(text, mark) !== undefined));
  return fitting.length === 1 ? fitting[0] : undefined;
}

export interface NumberFault {
  place: number;
  fault: 'no number' | 'other mark' | 'doubtful comma';
}

/** A column is read together, since one number may show what the comma in another means. Otherwise its table's `mark` does. */
export function plainNumbers(texts: string[], mark?: DecimalMark): string[] | NumberFault {
  const [byPoint, byComma] = MARKS.map((each) => texts.map((text) => plainNumber(text, each)));
  const none = byPoint.findIndex((plain, place) => (plain ?? byComma[place]) === undefined);
  if (none >= 0) return { place: none, fault: 'no number' };
  const [fitting, rival] = [byPoint, byComma].filter((plain) => plain.every((text) => text !== undefined));
  if (!fitting)
    return { place: Math.max(byPoint.indexOf(undefined), byComma.indexOf(undefined)), fault: 'other mark' };
  if (rival && mark) return mark === '.' ? fitting : rival;
  const doubtful = rival ? texts.findIndex((text) => /[,，]/.test(text)) : -1;
  return doubtful < 0 ? fitting : { place: doubtful, fault: 'doubtful comma' };
}
