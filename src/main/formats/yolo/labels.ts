import { posix, resolve } from 'node:path';
import { groups } from 'd3-array';
import { UserError } from '../../common/messages/errors';
import { count, someOf } from '../../common/messages/words';
import { drawn, type Answer, type Answers, type BundleAnswers, type Hints } from '../answers/answers';
import { IN_SHARES } from '../boxes/place';
import type { Bundle } from '../files/bundle';
import { readYoloFiles, type YoloFile } from './files';
import { DISK, onDisk, readSettings, type YoloSettings } from './settings';

const TRACKS =
  'Its rows end in whole numbers, which were taken for the ids of tracks. If a tracker wrote them, they are predictions and no labels.';

export interface YoloDataset {
  folder: string;
  settings: YoloSettings;
  /** By a path from `folder`, as those of the settings are. */
  has: (path: string) => boolean;
}

/** The dataset that a YAML or an `obj.data` describes. */
export async function yoloDatasetOf(file: string): Promise<YoloDataset> {
  const { splits, ...settings } = await readSettings(onDisk(file), DISK);
  if (!splits && settings.path && settings.path !== '.')
    throw new UserError(
      `${file} has its splits in ${settings.path}, where none was found. Mend its path, or give the dataset's folder.`,
    );
  const root = splits?.root ?? posix.dirname(settings.file);
  const has = (path: string): boolean => splits?.has(posix.join(root, path)) ?? true;
  return { folder: resolve(root), settings: { ...settings, splits: splits && { root: '.', has } }, has };
}

export async function readYoloBundle(
  bundle: Bundle,
  images: string[],
  { yolo: named }: Hints,
): Promise<BundleAnswers | undefined> {
  const read = await readYoloFiles(bundle, images, { named });
  if (!read) return undefined;
  const { entries, files, settings, hasTracks, warnings, ...how } = read;
  const isScored = ({ objects }: YoloFile): boolean => objects.some(({ score }) => score !== undefined);
  const scored = entries.filter(isScored);
  if (2 * scored.length > entries.filter(({ objects }) => objects.length > 0).length)
    throw new UserError({
      text: `The boxes of ${scored[0].names[0]} have confidences, so they are a detector's and no labels. Add them as predictions.`,
      remedy: 'addPredictions',
    });
  const answers = entries.map((entry): Answer => {
    const { objects, ...about } = entry;
    return isScored(entry)
      ? {
          ...about,
          canvas: IN_SHARES,
          unread: "Its boxes have confidences, so they are a detector's and no labels.",
        }
      : { ...about, ...drawn(objects, IN_SHARES) };
  });
  return {
    ...how,
    format: 'YOLO',
    answers,
    files,
    warnings: warnings.concat(hasTracks ? TRACKS : []),
    complete: (bare, mayLabel) => backgroundsAmong(bare, answers, settings, mayLabel),
  };
}

/**
 * To Ultralytics and Darknet, an image of a split that has no text file shows nothing. But where most of a folder has
 * none, nobody has come to them yet.
 */
function backgroundsAmong(
  bare: string[],
  answers: Answer[],
  settings: YoloSettings[],
  mayLabel: (image: string) => boolean,
): Pick<Answers, 'answers' | 'warnings'> {
  const labeled = new Map(groups(answers, ({ names }) => posix.dirname(names[0])));
  const inSplits = bare.filter((image) => settings.some(({ splits }) => splits?.has(image)));
  const backgrounds = groups(inSplits, (image) => posix.dirname(image)).flatMap(([folder, own]) =>
    own.length <= (labeled.get(folder)?.length ?? 0) ? own.filter(mayLabel) : [],
  );
  const taken = new Set(backgrounds);
  const left = inSplits.filter((image) => !taken.has(image) && labeled.has(posix.dirname(image)));
  const lack = (images: string[]): string =>
    `It has no text file for ${count(images.length, 'image')} of its splits: ${someOf(images)}.`;
  return {
    answers: backgrounds.map((image) => ({
      names: [image],
      fallback: posix.basename(image),
      canvas: IN_SHARES,
    })),
    warnings: [
      backgrounds.length > 0 && `${lack(backgrounds)} As in YOLO, each is a background, with nothing in it.`,
      left.length > 0 && `${lack(left)} They get no label. Give each background an empty text file.`,
    ].filter((warning) => typeof warning === 'string'),
  };
}
