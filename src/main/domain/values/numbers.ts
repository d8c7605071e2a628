// The one parser of numbers as people write them.

type DecimalMark = '.' | ',';

const MARKS: DecimalMark[] = ['.', ','];
const SHAPES = {
  '.': /^[-+]?(?=\.?\d)(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?(e[-+]?\d+)?$/i,
  ',': /^[-+]?(?=,?\d)(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?(e[-+]?\d+)?$/i,
};
const THOUSANDS_GAP = /(?<=\d)[ '’](?=\d{3}(\D|$))/g;

/** As JavaScript writes it. Undefined if it is no number under this mark. */
function plainNumber(written: string, mark: DecimalMark): string | undefined {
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

export interface NumberFault {
  place: number;
  fault: 'no number' | 'other mark' | 'doubtful comma';
}

/** A column is read together, since one number may show what the comma in another means. */
export function plainNumbers(texts: string[]): string[] | NumberFault {
  const [byPoint, byComma] = MARKS.map((mark) => texts.map((text) => plainNumber(text, mark)));
  const none = byPoint.findIndex((plain, place) => (plain ?? byComma[place]) === undefined);
  if (none >= 0) return { place: none, fault: 'no number' };
  const [fitting, rival] = [byPoint, byComma].filter((plain) => plain.every((text) => text !== undefined));
  if (!fitting)
    return { place: Math.max(byPoint.indexOf(undefined), byComma.indexOf(undefined)), fault: 'other mark' };
  const doubtful = rival ? texts.findIndex((text) => /[,，]/.test(text)) : -1;
  return doubtful < 0 ? fitting : { place: doubtful, fault: 'doubtful comma' };
}
