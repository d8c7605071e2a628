// Whether Health finds faults that were put into real labels. The sets' own faults count against it.
import { greatest, mean } from 'd3-array';
import { finish, type LabeledObject } from '../../src/main/api/contract';
import { seeded, shuffled } from '../../src/main/compute/random';
import { FINDING_KINDS } from '../../src/main/domain/items/findings';
import { FAULT_KINDS } from '../../src/main/domain/labels/object-faults';
import { percent } from '../../src/main/common/messages/words';
import { withEngine } from '../support/engine';
import { loadSet, setsAmong, withProject, type Picture } from './sets';

const LABELS = 150;
/** The rules for boxes were shaped on the draw before. */
const DRAW = 1;
/** Each kind of fault is put into one image in so many. */
const ONE_IN = 10;
/** A loose object is moved by this much of its width. */
const MOVED_BY = 0.45;

/** It befalls the largest object. */
function spoiled(picture: Picture, kind: (typeof FAULT_KINDS)[number], classes: string[]): Picture {
  const { objects } = picture.label;
  const own = greatest(objects, ({ box }) => box.width * box.height) as LabeledObject;
  const { x, width } = own.box;
  const moved = x + (x + width / 2 < 0.5 ? 1 : -1) * MOVED_BY * width;
  const box = { ...own.box, x: Math.max(0, moved), width: Math.min(1, moved + width) - Math.max(0, moved) };
  const instead = {
    missingObjects: [],
    wrongClasses: [{ ...own, class: classes[(classes.indexOf(own.class) + 1) % classes.length] }],
    looseObjects: [
      own.mask ? { class: own.class, box: own.box, outline: [outlineOf(box)] } : { ...own, box },
    ],
  }[kind];
  return {
    ...picture,
    label: { tags: [], objects: objects.flatMap((one) => (one === own ? instead : one)) },
  };
}

function outlineOf({ x, y, width, height }: LabeledObject['box']): number[] {
  return [x, y, x + width, y, x + width, y + height, x, y + height];
}

export async function measureFaults(): Promise<void> {
  const rows = [];
  for (const name of setsAmong(['Aquarium', 'CamVid'])) {
    const set = await loadSet(name);
    const drawn = shuffled(set.rest, seeded(DRAW, 'faults')).filter(({ label }) => label.objects.length > 0);
    const classes = [...new Set(drawn.flatMap(({ label }) => label.objects.map((object) => object.class)))];
    const kindAt = (place: number) => FAULT_KINDS.at(place % ONE_IN);
    const pictures = drawn.slice(0, LABELS).map((picture, place) => {
      const kind = kindAt(place);
      return kind ? spoiled(picture, kind, classes) : picture;
    });
    const own = await withEngine((api) =>
      withProject(api, set, pictures, async ({ project, label }) => {
        await label(pictures);
        await finish(api.checkObjects({ project }));
        await finish(api.makeSurvey({ project }));
        const images = await api.findImages({ project, names: pictures.map((picture) => picture.name) });
        return Promise.all(
          FAULT_KINDS.map(async (finding) => {
            const byId = new Float32Array(await (await api.scores({ project, finding })).arrayBuffer());
            const scoresWith = (kind?: string): number[] =>
              images.flatMap(({ id }, place) => (kindAt(place) === kind ? byId[id] || 0 : []));
            const [faulty, sound] = [scoresWith(finding), scoresWith(undefined)];
            const flagged = (scores: number[]): string =>
              percent(mean(scores, (score) => Number(score >= FINDING_KINDS[finding].usual)) ?? 0);
            const auc = mean(faulty, (one) => mean(sound, (other) => (1 + Math.sign(one - other)) / 2));
            return {
              set: name,
              finding,
              AUC: auc?.toFixed(2),
              found: flagged(faulty),
              'of the untouched': flagged(sound),
            };
          }),
        );
      }),
    );
    rows.push(...own);
  }
  console.table(rows);
}
