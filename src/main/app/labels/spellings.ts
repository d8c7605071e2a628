// Which names are one, which are a slip apart, and which only say "I cannot tell".
import { range } from 'd3-array';
import { tidyName } from '../../domain/labels/class-name';

/** Without case, spacing, or the apostrophe that a spreadsheet puts before a formula's first sign. */
export function loosely(name: string): string {
  return tidyName(name.normalize('NFC')).toLowerCase();
}

const MISSING_VALUE = /^(#?n[/.]?a\.?|nan|<na>|null|nil|undefined|[-–—.]+|#(ref|value|name|div\/0)!)$/;
const UNSURE =
  /\?|？|^(maybe|perhaps|probably|possibly)\b|\b(unsure|not sure|no idea|(can ?not|can['’]?t|could ?n[o'’]?t) (tell|say|see|decide)|do ?n[o'’]?t know)\b/;
const CANNOT_TELL = new Set(
  [
    'uncertain unclear unknown undecided undetermined unidentified unidentifiable unreadable ambiguous notsure dunno idk',
    'skip skipped tbd tbc todo unlabeled unlabelled nolabel',
    'unsicher unklar unbekannt weißnicht incertain inconnu jenesaispas incierto desconocido nolose incerto',
    'незнаю неизвестно 不明 不确定 不知道',
  ].flatMap((words) => words.split(' ')),
);

export function meansUnsure(name: string): boolean {
  const loose = loosely(name).replaceAll('_', ' ');
  return MISSING_VALUE.test(loose) || UNSURE.test(loose) || CANNOT_TELL.has(shapeOf(name).plain);
}

interface Shape {
  /** Without accents, case and punctuation. */
  plain: string;
  /** What tells neighbours apart on purpose, as in "speed 30", "type A" and "grade III". */
  codes: string;
  /** Of the other words. */
  letters: string[];
}

const PART = /(?:(?<=^|\s)-)?\d+(?:[.,:-]\d+)*|[\p{L}\p{M}]+|[^\s_.,;:!'’"()-]|-$/gu;
/** In scripts with no case, one sign more or less is mostly another word. */
const WORD = /^(?![ivx]+$)\p{Ll}{3,}$/u;
/** A longer text is no name, and its variants would take much memory. */
const MOST_LETTERS = 60;
/** Shorter words are often one letter from another: cow and crow, horse and house. */
const SHORTEST = { withOneMore: 5, withOneOther: 6 };

function shapeOf(name: string): Shape {
  if (/^-?\d+(\.\d+)?$/.test(name)) return { plain: String(Number(name)), codes: name, letters: [] };
  const unaccented = name.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  const parts = loosely(unaccented.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')).match(PART) ?? [name];
  return {
    plain: parts.map((part) => (/\d/.test(part) ? `(${part})` : part)).join(''),
    codes: parts.filter((part) => !WORD.test(part)).join(' '),
    letters: [...parts.filter((part) => WORD.test(part)).join('')],
  };
}

/** Two words that are a slip apart share one of these. */
function variantsOf({ codes, letters }: Shape): string[] {
  if (letters.length === 0 || letters.length > MOST_LETTERS) return [];
  const shorter = range(letters.length).map((place) => letters.toSpliced(place, 1).join(''));
  const whole = letters.join('');
  return [whole, whole.replace(/(?<=[sxh])es$/, ''), ...shorter].map((variant) => `${codes}/${variant}`);
}

/** A plural, two letters swapped, one doubled, or in a longer word, any one but the first. */
function areSlipApart(one: string[], other: string[]): boolean {
  const [short, long] = one.length <= other.length ? [one, other] : [other, one];
  const place = long.findIndex((letter, at) => letter !== short[at]);
  if (place < 0) return true;
  const rest = (letters: string[], skipped: number): string => letters.slice(place + skipped).join('');
  if (place === short.length && /^e?s$/.test(rest(long, 0))) return true;
  if (short.length < long.length)
    return (
      rest(short, 0) === rest(long, 1) &&
      (long[place] === long[place - 1] || (place > 0 && long.length >= SHORTEST.withOneMore))
    );
  if (rest(short, 1) === rest(long, 1)) return place > 0 && long.length >= SHORTEST.withOneOther;
  return (
    short[place] === long[place + 1] && short[place + 1] === long[place] && rest(short, 2) === rest(long, 2)
  );
}

/** Names, to be found by their misspellings. */
export class NearNames {
  private readonly byPlain = new Map<string, string>();
  private readonly byVariant = new Map<string, { name: string; letters: string[] }[]>();

  constructor(names: Iterable<string> = []) {
    for (const name of names) this.add(name);
  }

  add(name: string): void {
    const shape = shapeOf(name);
    if (!this.byPlain.has(shape.plain)) this.byPlain.set(shape.plain, name);
    for (const variant of variantsOf(shape))
      this.byVariant.set(variant, [...(this.byVariant.get(variant) ?? []), { name, letters: shape.letters }]);
  }

  /** One that differs only in accents, punctuation, the form of a number, or one slip. */
  like(name: string): string | undefined {
    const shape = shapeOf(name);
    return (
      this.byPlain.get(shape.plain) ??
      variantsOf(shape)
        .flatMap((variant) => this.byVariant.get(variant) ?? [])
        .find(({ letters }) => areSlipApart(letters, shape.letters))?.name
    );
  }
}
