import { mean, sort } from 'd3-array';
import { planAudit, type AuditWishes } from '../../../analysis/audit/audit-plan';
import type { Work } from '../../../common/control/work';
import { count, percent } from '../../../common/messages/words';
import { fromRows } from '../../../compute/matrix';
import { classesOf, type Label } from '../../../domain/labels/label';
import { NOTHING } from '../../../formats/answers/answers';
import type { Judgement } from '../../../learning/heads/head';
import type { Found } from '../../../learning/patches/object-head';
import { itemsWithIds } from '../../../store/items';
import { chosenByStrategies } from '../../../store/picks';
import type { Project } from '../../../store/project';
import type { FrozenModel } from '../../audit/worker/plan-audit';
import { ObjectExam } from './object-exam';
import { ObjectModel } from './object-model';

/** An image's chance of passing is that of so many labeled ones of which the model was as sure. */
const NEAREST = 20;
/** If fewer of its surest labels pass, an audit can certify none. */
const TOO_WEAK = { surest: 0.25, passing: 0.5 };

interface Said {
  label: Label;
  doubt: number;
  /** By class. */
  plausibilities: number[];
}

/** The model's word on each item, and the audit that it needs. A label is wrong if it would fail as a check. */
export async function freezeObjects(
  project: Project,
  { ids, ...wishes }: AuditWishes & { ids: number[] },
  work: Work,
): Promise<FrozenModel> {
  const model = await ObjectModel.require(project, 'An audit', work);
  const [{ db }, { task }, exam] = [project, model, new ObjectExam(model)];
  const names = [...new Set(model.items.flatMap(({ label }) => classesOf(label)))];
  const targetOf = (label: Label): number[] =>
    classesOf(label)
      .map((name) => names.indexOf(name))
      .filter((place) => place >= 0);
  function saidBy(found: Found): Said {
    const chances = new Map(found.scores);
    return {
      label: task.predicted(found) ?? NOTHING,
      doubt: found.doubt,
      plausibilities: names.map((name) => chances.get(name) ?? 0),
    };
  }

  const tried = [...(await exam.leftOut()), ...(exam.test.length > 0 ? await exam.grade() : [])];
  const known = tried.map(({ truth, found }) => {
    const said = saidBy(found);
    return { ...said, passes: Number(task.agreement(truth, said.label) >= task.passMark) };
  });
  const chanceAt = (doubt: number): number =>
    mean(sort(known, (one) => Math.abs(one.doubt - doubt)).slice(0, NEAREST), ({ passes }) => passes) ?? 0;
  const judgementOf = (some: Said[]): Judgement => ({
    targets: some.map(({ label }) => targetOf(label)),
    margins: Float32Array.from(some, ({ doubt }) => 1 - doubt),
    confidences: Float32Array.from(some, ({ doubt }) => chanceAt(doubt)),
    plausibilities: fromRows(some.map(({ plausibilities }) => plausibilities)),
  });

  const pool = Array<Said>(ids.length);
  for await (const [place, found] of model.findEach(await model.trained(), itemsWithIds(db, ids)))
    pool[place] = saidBy(found);
  const [chosen, bursts] = [chosenByStrategies(db), [...new Set(tried.map(({ group }) => group))]];
  const labels = {
    targets: tried.map(({ truth }) => targetOf(truth)),
    judgement: judgementOf(known),
    bursts: Int32Array.from(tried, ({ group }) => bursts.indexOf(group)),
    isChosen: tried.map(({ item }) => chosen.has(item.id)),
  };
  const audited = {
    known: [labels],
    classCount: names.length,
    hasPartCredit: false,
    population: ids.length,
    judge: (rows: number[]) => Promise.resolve(judgementOf(rows.map((row) => pool[row]))),
  };

  const surest = sort(known, ({ doubt }) => doubt).slice(0, Math.ceil(TOO_WEAK.surest * known.length));
  const passing = mean(surest, ({ passes }) => passes) ?? 0;
  const weakness = `The model is too weak to label any image yet. Its label counts as wrong if it would fail as a check, and of the ${count(surest.length, 'labeled image')} that it is surest of, ${percent(passing)} would pass. Its pre-labels can still save work.`;
  return {
    ...(await planAudit(audited, wishes, work)),
    names,
    labels: pool.map(({ label }) => label),
    notes: passing < TOO_WEAK.passing ? [weakness] : [],
  };
}
