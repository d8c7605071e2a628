import { interpolatePlasma, range, sort } from 'd3';
import { type Attribute, facetOf, countParts } from '../../main/api/contract';
import type { LabelClass } from '../../main/api/contract';
import { colourOfClass, PALETTE } from '../editors/class-colours';
import { number } from '../format';
import { bitsOf, FAULTS, type Items, type State } from '../items/items';
import { STATE_MARKS } from '../items/states';

export const COLOURINGS = { class: 'By class', batch: 'By batch', rank: 'By rank', quality: 'By quality' };
export type ColouringName = keyof typeof COLOURINGS;

export interface Category {
  title: string;
  colour: string;
  /** Plain ones lie beneath the others, and are smaller. */
  plain?: boolean;
}

export interface Colouring {
  categories: Category[];
  categoryOf(id: number): number;
}

const [BLUE, AMBER, RED, TEAL, GREEN, PINK, PURPLE] = PALETTE;
const GREY = '#9498a0';
const RANK_BANDS = 5;

export function colouringOf(
  name: ColouringName,
  items: Items,
  classes: LabelClass[],
  budget: number,
): Colouring {
  switch (name) {
    case 'class': {
      const places = new Map(classes.map((one, place) => [one.name, place + 1]));
      return withPlain(
        'No guess',
        classes.map((one) => ({ title: one.name, colour: colourOfClass(one.name, [one]) })),
        (id) => places.get(items.classOf(id) ?? '') ?? 0,
      );
    }
    case 'batch': {
      const marked: State[] = ['kept', 'labeled', 'modelLabeled', 'pending', 'excluded'];
      const titles = ['In the batch', ...marked.map((state) => STATE_MARKS[state]?.title ?? state)];
      const colours = [BLUE, GREEN, AMBER, TEAL, PURPLE, RED];
      const categories = titles.map((title, place) => ({ title, colour: colours[place] }));
      return withPlain('Not picked', categories, (id) => {
        const place = marked.indexOf(items.stateOf(id));
        return place < 0 ? Number(items.rankOf(id) <= budget) : place + 2;
      });
    }
    case 'rank': {
      const { length } = items.picks;
      const band = Math.max(1, Math.ceil(length / RANK_BANDS));
      const categories = range(0, length, band).map((before) => ({
        title: `${number(before + 1)} to ${number(Math.min(length, before + band))}`,
        colour: interpolatePlasma(0.2 + (0.7 * before) / length),
      }));
      return withPlain('Not ranked', categories, (id) =>
        items.rankOf(id) > length ? 0 : Math.ceil(items.rankOf(id) / band),
      );
    }
    case 'quality': {
      const faults = FAULTS.flatMap(
        (fault) => items.survey?.findings.find((finding) => finding.name === fault) ?? [],
      );
      const [colours, bits] = [
        [TEAL, RED, PURPLE, AMBER, BLUE, PINK],
        faults.map((fault) => bitsOf(fault.name)),
      ];
      return withPlain(
        'No fault',
        faults.map(({ title }, place) => ({ title, colour: colours[place] })),
        (id) => bits.findIndex((bit) => items.has(id, bit)) + 1,
      );
    }
  }
}

const MOST_STRETCHES = 12;

/** Stretches of time or of a number run from dark to light. Of many values, the commonest get the colours. */
export function colouringBy(attribute: Attribute, shown: Int32Array): Colouring {
  const facet = facetOf(attribute, MOST_STRETCHES);
  const counts = countParts(facet, shown);
  const valued = range(facet.parts.length - 1);
  const coloured =
    facet.isContinuous || valued.length <= PALETTE.length
      ? valued
      : sort(sort(valued, (part) => -counts[part]).slice(0, PALETTE.length));
  const categoryOfPart = new Int32Array(facet.parts.length);
  const categories = coloured.map((part, place) => {
    categoryOfPart[part] = place + 1;
    const colour = facet.isContinuous
      ? interpolatePlasma(0.1 + (0.8 * place) / coloured.length)
      : PALETTE[place];
    return { title: facet.parts[part].title, colour };
  });
  return withPlain(
    coloured.length < valued.length ? 'Others' : 'Not known',
    categories,
    (id) => categoryOfPart[facet.partOf(id)],
  );
}

/** Category 0 is for all that has no other. */
function withPlain(title: string, others: Category[], categoryOf: Colouring['categoryOf']): Colouring {
  return { categories: [{ title, colour: GREY, plain: true }, ...others], categoryOf };
}
