// A tenth of the pool is bought. Then an audit lets the model label what it can, and people do the rest.
import { groups, max, mean, range, sum } from 'd3-array';
import { auditedHead, planAudit, guessAt } from '../../src/main/analysis/audit/audit-plan';
import { allowanceOf, certify } from '../../src/main/analysis/audit/certificate';
import { holdsBack, thresholdsAfterAudit } from '../../src/main/analysis/audit/class-guard';
import { createWork } from '../../src/main/common/control/work';
import { percent } from '../../src/main/common/messages/words';
import { sampleOf, seeded } from '../../src/main/compute/random';
import {
  AUDIT_RISK,
  DEFAULT_MAX_CLASS_LOSS,
  DEFAULT_MAX_ERROR,
  labelsForPromise,
  riskAfter,
} from '../../src/main/domain/results/audit';
import { takeExamples } from '../../src/main/learning/examples/examples';
import type { DatasetName } from '../quality/datasets';
import { labelOf, type Example } from '../quality/example';
import { Trial } from '../quality/trial';
import { modelOf, order, startsUpTo, wanted, type Labels } from './model';

interface Setting {
  dataset: DatasetName;
  pool: number;
  /** Each has its own labels and its own batch. */
  starts: number;
  /** `auto` chose the first 300 labels too. */
  allChosen?: boolean;
}

const SETTINGS: Setting[] = [
  { dataset: 'Solar cells, 4% defective', pool: 1271, starts: 40 },
  { dataset: 'Solar cells, 4% defective', pool: 1271, starts: 10, allChosen: true },
  { dataset: 'EuroSAT, 2% highways', pool: 3000, starts: 40 },
  { dataset: 'Plankton', pool: 4000, starts: 10 },
  { dataset: 'Caltech-101', pool: 4900, starts: 10 },
  { dataset: 'TrashNet', pool: 2227, starts: 10 },
  { dataset: 'CIFAR-10', pool: 2700, starts: 10 },
  { dataset: 'Clothing tags', pool: 704, starts: 10 },
  { dataset: 'CamVid tags', pool: 401, starts: 10 },
];
const FIRST_LABELS = 300;
const AUDITS_IN_ALL = 400;
const TERMS = {
  default: { maxError: DEFAULT_MAX_ERROR, maxClassLoss: DEFAULT_MAX_CLASS_LOSS, risk: riskAfter(0) },
  'the whole alone': { maxError: DEFAULT_MAX_ERROR, maxClassLoss: 1, risk: AUDIT_RISK },
};
/** For tags that the model sees poorly. */
const LAX_TERMS = {
  '20%, and 50% of a tag': { maxError: 0.2, maxClassLoss: 0.5, risk: riskAfter(0) },
  '20% of the whole alone': { maxError: 0.2, maxClassLoss: 1, risk: riskAfter(0) },
};
/** A class's mean loss over fewer starts is mostly luck. */
const FEWEST_STARTS = 5;

export async function measureAudits(): Promise<void> {
  const rows = [];
  for (const setting of SETTINGS.filter(({ dataset }) => wanted([dataset]).length > 0)) {
    const [{ dataset, pool, allChosen }, starts] = [setting, startsUpTo(setting.starts)];
    const trialOf = await Trial.source(dataset);
    const outcomes = [];
    for (const seed of range(starts)) {
      const sizes = allChosen ? { labeled: 0, pool: pool + FIRST_LABELS } : { labeled: FIRST_LABELS, pool };
      const trial = trialOf({ dataset, scenario: 'clean', seed, ...sizes });
      const first = allChosen ? await order(trial, 'auto', FIRST_LABELS) : undefined;
      if (first) Object.assign(trial.sets, { labeled: first.bought, pool: first.left });
      const { bought, left } = await order(trial, 'auto', Math.round(pool / 10));
      const labels = first
        ? { drawn: [], chosen: [...first.bought, ...bought] }
        : { drawn: trial.sets.labeled, chosen: bought };
      outcomes.push(...(await audits(trial, labels, left, AUDITS_IN_ALL / starts)));
    }
    for (const [terms, own] of groups(outcomes, ({ terms }) => terms)) {
      const losses = groups(
        own.flatMap(({ losses }) => losses),
        ({ label }) => label,
      ).filter(([, { length }]) => length >= (FEWEST_STARTS * AUDITS_IN_ALL) / starts);
      rows.push({
        dataset: `${dataset}${allChosen ? ', all chosen' : ''}`,
        terms,
        audit: Math.round(mean(own, ({ size }) => size) ?? 0),
        'model labels': percent((mean(own, ({ labeled }) => labeled) ?? 0) / pool),
        foretold: percent((mean(own, ({ foretold }) => foretold) ?? 0) / pool),
        'worst class loses': percent(max(losses, ([, some]) => mean(some, ({ loss }) => loss)) ?? 0),
        'promise breaks': percent(mean(own, ({ isBroken }) => Number(isBroken)) ?? 0),
      });
    }
  }
  console.table(rows);
}

async function audits(trial: Trial, labels: Labels, left: Example[], draws: number) {
  const model = await modelOf(trial.describer, { ...labels, unlabeled: left });
  const { names, metric } = model;
  const test = { ...takeExamples(model.examples, []), bursts: new Int32Array() };
  const population = await model.features(left);
  const classes = [...new Set([...names, ...left.flatMap((image) => labelOf(image).tags)])];

  const outcomes = [];
  for (const [terms, { maxError, maxClassLoss, risk }] of Object.entries(
    trial.dataset.task ? { ...TERMS, ...LAX_TERMS } : TERMS,
  )) {
    const allowance = allowanceOf(maxError, left.length);
    const plan = await planAudit(
      await auditedHead(model, test, population),
      { allowance, risk, maxClassLoss },
      createWork(),
    );
    const images = plan.order.map((row, place) => {
      const [frozen, { tags }] = [guessAt(plan, place), labelOf(left[row])];
      const loss =
        1 -
        metric.credit(
          tags,
          frozen.guess.map((label) => names[label]),
        );
      return { ...frozen, loss, truth: tags.map((tag) => classes.indexOf(tag)) };
    });
    const drawn = new Map(plan.classes.map((own, label) => [label, own.drawn]));
    // Those with enough labels for the whole promise.
    const enough = labelsForPromise(Math.min(maxClassLoss, DEFAULT_MAX_CLASS_LOSS));
    const promised = plan.classes.flatMap(({ labels }, label) =>
      labels >= enough ? { label, own: images.filter(({ truth }) => truth.includes(label)) } : [],
    );
    for (const draw of range(draws)) {
      const lots = sampleOf(left.length, plan.size, seeded(trial.setting.seed, 'audit', draw));
      const audited = new Set(lots.map((place) => images[place]));
      const { prefix, mostWrong } = certify(
        { population: left.length, open: plan.open, allowance, risk, hasPartCredit: metric.hasPartCredit },
        plan.size,
        [...audited].filter(({ place, loss }) => loss > 0 && place < plan.open),
      );
      const thresholds = thresholdsAfterAudit([...audited], drawn, { prefix, maxLoss: maxClassLoss });
      const labeled = images
        .slice(0, prefix)
        .filter((image) => !audited.has(image) && !thresholds.some((one) => holdsBack(one, image)));
      const isLabeled = new Set(labeled);
      outcomes.push({
        terms,
        size: plan.size,
        foretold: plan.saves,
        labeled: labeled.length,
        isBroken: sum(labeled, ({ loss }) => loss) > mostWrong,
        losses: promised
          .filter(({ own }) => own.length > 0)
          .map(({ label, own }) => ({
            label: classes[label],
            loss: mean(own, (one) => Number(isLabeled.has(one) && !one.guess.includes(label))),
          })),
      });
    }
  }
  return outcomes;
}
