import { median, sum } from 'd3-array';
import { edgesOn } from '../../main/domain/labels/coverings';
import { classesOf, type Label } from '../../main/domain/labels/label';
import { BACKGROUND, type MaskSize } from '../../main/domain/labels/mask';
import { areaOf } from '../../main/domain/labels/run-lengths';

/** Labels that usually cover so much of their image, with so many classes, mean to give every pixel one. */
const WHOLE_SCENE = { share: 0.75, classes: 2 };
const GRID: MaskSize = [64, 64];
const IMAGES_TRIED = 200;

/**
 * Gives the test of whether what a label leaves bare is background. Otherwise nobody has labeled it, and it is left
 * out: that is so where the labels are of whole scenes, and in an image whose background has a mask of its own.
 */
export function bareIsBackground(labels: Label[]): (label: Label) => boolean {
  const things = labels
    .slice(0, IMAGES_TRIED)
    .map(({ objects }) => ({ tags: [], objects: objects.filter((object) => object.class !== BACKGROUND) }));
  const covered =
    median(things, ({ objects }) => sum(objects, (object) => areaOf(edgesOn(GRID, object)))) ?? 0;
  const areScenes =
    covered >= WHOLE_SCENE.share * GRID[0] * GRID[1] &&
    (median(things, (label) => classesOf(label).length) ?? 0) >= WHOLE_SCENE.classes;
  return ({ objects }) => !areScenes && !objects.some((object) => object.class === BACKGROUND);
}
