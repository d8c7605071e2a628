import { groups } from 'd3-array';
import { withoutPauses } from '../../domain/labeling/timing';
import { FEWEST_TIMINGS, fitEffort, type EffortFit } from '../../domain/prices/effort-fit';
import type { Project } from '../../store/project';
import { firstTimings } from '../../store/timings';
import type { Job } from '../../worker/routine';
import { unfamiliarityMeasuring } from './routines';

/** Null with too few timings. A grid says nothing of single images, though what it has shown is familiar afterwards. */
export async function effortFitOf({ db, folder }: Project, _: object, job: Job): Promise<EffortFit | null> {
  const ofBatches = firstTimings(db).filter(({ batch }) => batch !== null);
  const runsOf = (isOwners: boolean) =>
    groups(
      ofBatches.filter(({ annotator }) => (annotator === null) === isOwners),
      ({ batch, annotator }) => `${batch} ${annotator}`,
    ).map(([, all]) => ({ all, counted: new Set(withoutPauses(all.filter(({ isInGrid }) => !isInGrid))) }));
  for (const isOwners of [false, true]) {
    const runs = runsOf(isOwners).filter(({ counted }) => counted.size > 0);
    if (runs.flatMap(({ counted }) => [...counted]).length < FEWEST_TIMINGS) continue;
    const orders = runs.map(({ all }) => all.map(({ itemId }) => itemId));
    const measured = await job.run(unfamiliarityMeasuring, { project: folder, orders });
    const images = runs.flatMap(({ all, counted }, run) =>
      all.flatMap((timing) => {
        const unfamiliarity = measured[run].get(timing.itemId);
        return counted.has(timing) && unfamiliarity !== undefined
          ? { seconds: timing.seconds, unfamiliarity }
          : [];
      }),
    );
    if (images.length >= FEWEST_TIMINGS) return { ...fitEffort(images), isOwners };
  }
  return null;
}
