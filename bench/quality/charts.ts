import { parse, View } from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';
import { curvesOf, gainsByBudget } from './gains';
import type { Comparison } from './plan';
import type { proxyScores } from './studies';

const SHOWN = ['auto', 'dulo', 'facility', 'badge', 'maxherding', 'margin'];
const number = (field: string, title: string, more = {}) => ({
  field,
  title,
  type: 'quantitative' as const,
  ...more,
});

function svgOf(spec: TopLevelSpec): Promise<string> {
  return new View(parse(compile({ background: 'white', ...spec }).spec), { renderer: 'none' }).toSVG();
}

export function gainCurves(comparisons: Comparison[]): Promise<string> {
  const values = comparisons.flatMap((comparison) =>
    SHOWN.flatMap((strategy) => {
      const [curve] = curvesOf(comparison, { strategy });
      return gainsByBudget(comparison, { strategy }).map(({ mean }, place) => ({
        ...comparison.setting,
        strategy,
        budget: curve[place].budget,
        gain: mean,
      }));
    }),
  );
  const x = number('budget', 'Budget', { axis: { tickCount: 3 } });
  const y = number('gain', 'Points over random');
  return svgOf({
    data: { values },
    facet: { field: 'dataset', title: null, sort: null },
    columns: 4,
    spec: {
      width: 170,
      height: 140,
      layer: [
        { mark: { type: 'rule', color: 'black' }, encoding: { y: { datum: 0, type: 'quantitative' } } },
        {
          mark: 'line',
          encoding: {
            x,
            y,
            color: { field: 'strategy', title: null, sort: SHOWN },
            strokeWidth: { condition: { test: 'datum.strategy === "auto"', value: 3 }, value: 1 },
          },
        },
      ],
    },
    resolve: { scale: { y: 'independent' } },
    spacing: 8,
  });
}

export function proxyPlot(scores: Awaited<ReturnType<typeof proxyScores>>): Promise<string> {
  const values = (['logistic', 'cnn'] as const).flatMap((proxy) =>
    scores[proxy].map((score, subset) => ({ proxy, score, target: scores.lenet[subset] })),
  );
  const scale = { scale: { zero: false } };
  return svgOf({
    data: { values },
    width: 260,
    height: 220,
    mark: 'point',
    encoding: {
      x: number('score', "The proxy's accuracy, %", scale),
      y: number('target', "LeNet's accuracy, %", scale),
      color: { field: 'proxy', title: 'Proxy' },
    },
  });
}
