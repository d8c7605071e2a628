// A threshold and a chance for each tag, over a kernel classifier's scores.
import { max, range, sum } from 'd3-array';
import { chunksOf } from '../../../main/common/collections/chunks';
import { once } from '../../../main/common/control/once';
import { perRow, takeRows, type Matrix } from '../../../main/compute/matrix';
import type { Targets } from '../../../main/learning/examples/examples';
import { emptyGuesses, placeGuesses, rankClasses } from '../../../main/learning/heads/guesses';
import type { FitHead, Guesses, Judgement, Predictions } from '../../../main/learning/heads/head';
import { mapScores } from '../../../main/learning/heads/kernel-classifier';
import { addScores, fitKernelModel } from '../../../main/learning/heads/kernel-model';
import { chancesBy, fitScaling } from './chances';

/** A rare tag seldom scores a half, and would never be given. So its threshold falls, by this power of its share. */
const LENIENCE = 0.25;
const MOST_RANKS = 16;
const ROWS_AT_ONCE = 8192;
const LEAST_CHANCE = 1e-6;

export const fitTagHead: FitHead = async (examples, settings) => {
  const model = await fitKernelModel(examples, settings);
  const { classifier, checked, sample } = model;
  const { shares } = classifier;
  const thresholds = shares.map((share) => (share > 0 ? share ** LENIENCE / 2 : 1));
  const ranks = Math.min(
    MOST_RANKS,
    shares.length,
    Math.max(2, max(examples.targets, ({ length }) => length) ?? 0),
  );
  const scaling = once(async () => fitScaling(await model.leftOut(sample.rows), sample.targets));

  function tagsBy(scores: Matrix): Targets {
    const tags = range(scores.columns);
    return range(scores.rows).map((row) =>
      tags.filter((tag) => scores.data[row * scores.columns + tag] >= thresholds[tag]),
    );
  }

  async function decide(scores: Matrix): Promise<Predictions> {
    const [targets, scaled] = [tagsBy(scores), await scaling()];
    const confidences = perRow(scores, (own, row) => expectedF1(chancesBy(scaled, own), targets[row]));
    return { targets, confidences, margins: confidences, scores };
  }

  async function chancesIn(scores: Matrix): Promise<Matrix> {
    return { ...scores, data: chancesBy(await scaling(), scores.data) };
  }

  /** With the confidence in it, the thresholds of tags that the head cannot see hold back the same images, and not each its own. */
  async function judge(scores: Matrix): Promise<Judgement> {
    const [predictions, { data }] = [await decide(scores), await chancesIn(scores)];
    const lessConfidence = data.map(
      (chance, cell) => chance - predictions.confidences[Math.floor(cell / scores.columns)],
    );
    return { ...predictions, plausibilities: { ...scores, data: lessConfidence } };
  }

  /** The given tags come first, and of those the most telling. */
  async function rank(scores: Matrix): Promise<Guesses> {
    const data = scores.data.map((score, cell) => {
      const tag = cell % scores.columns;
      return score < thresholds[tag] ? score - thresholds[tag] : score / shares[tag];
    });
    const sizes = Uint8Array.from(tagsBy(scores), ({ length }) => Math.min(length, ranks));
    return { ...rankClasses(await chancesIn(scores), ranks, { ...scores, data }), sizes };
  }

  return {
    predict: async (features, advance) => decide(await mapScores(classifier, features, { advance })),
    outOfFold: async (fitted) => decide(await model.outOfFold(fitted)),
    likeliest: async (features) => tagsBy(await mapScores(classifier, features)),
    judge: async (features) => judge(await mapScores(classifier, features)),
    judgeOutOfFold: async () => judge(await model.outOfFold()),

    async guess({ features }, advance) {
      const guesses = { ...emptyGuesses(features.rows, ranks), margins: new Float32Array(features.rows) };
      for (const rows of chunksOf(range(features.rows), ROWS_AT_ONCE)) {
        const scores = await mapScores(classifier, takeRows(features, rows), { advance });
        placeGuesses(guesses, rows, await rank(scores));
        guesses.margins.set((await decide(scores)).margins, rows[0]);
      }
      return guesses;
    },

    async guessExamples(rows) {
      const scores = await model.leftOut(rows);
      const suspicions = perRow(
        await chancesIn(scores),
        (chances, place) =>
          max(chances, (chance, tag) =>
            oddsAgainst(checked.targets[rows[place]].includes(tag), chance, shares[tag]),
          ) ?? 0,
      );
      return { ...(await rank(scores)), suspicions };
    },

    async toOnnx(graph, features, names) {
      const { op } = graph;
      const [scores, { slopes, intercepts }] = [addScores(graph, features, classifier), await scaling()];
      const chances = op('Sigmoid', [
        op('Add', [op('Mul', [scores, graph.floats(slopes)]), graph.floats(intercepts)]),
      ]);
      const isGiven = op('Not', [op('Less', [scores, graph.floats(thresholds)])]);
      const [present, tags] = [
        graph.asFloats(isGiven),
        op('Where', [isGiven, graph.texts(names), graph.texts([''])]),
      ];
      const total = (values: string): string => op('MatMul', [values, graph.floats(shares.map(() => 1))]);
      const [given, expected] = [total(present), total(chances)];
      const ofSome = op('Div', [
        op('Mul', [total(op('Mul', [present, chances])), 2]),
        op('Add', [given, expected]),
      ]);
      const confidence = op('Where', [op('Greater', [given, 0]), ofSome, op('Exp', [op('Neg', [expected])])]);
      return [
        { name: 'tags', shape: [names.length], element: 'text', value: tags },
        { name: 'confidence', shape: [], value: confidence },
        { name: 'probabilities', shape: [names.length], value: chances },
      ];
    },
  };
};

/** To give no tag is right only if the image has none. */
function expectedF1(chances: Float32Array, given: number[]): number {
  const expected = sum(chances);
  return given.length > 0
    ? (2 * sum(given, (tag) => chances[tag])) / (given.length + expected)
    : Math.exp(-expected);
}

/** In powers of ten. That a tag is rare is no evidence against it, so the odds count only as far as the image raises them. */
function oddsAgainst(isSaid: boolean, chance: number, share: number): number {
  const against = (ofTag: number): number =>
    (isSaid ? -1 : 1) * Math.log10((ofTag + LEAST_CHANCE) / (1 - ofTag + LEAST_CHANCE));
  return against(chance) - Math.max(0, against(share));
}
