// What Camtrap DP's observations say of each image.
import { posix } from 'node:path';
import { bisector, group, rollup, sort } from 'd3-array';
import { countBy } from '../../common/collections/count-by';
import { count, someOf } from '../../common/messages/words';
import { numberIn } from '../../domain/values/numbers';
import { NOTHING, textsAmong, type Answer, type Answers, type Hints } from '../answers/answers';
import { takesWholeImages } from '../answers/whole-images';
import { IN_SHARES } from '../boxes/place';
import { boxAt } from '../boxes/shapes';
import type { Medium, Observation } from './tables';

const [BLANK, UNCLASSIFIED] = ['blank', 'unclassified'];
/** Where there is no species, the type is the class. */
const SUBJECTS = ['animal', 'human', 'vehicle'];

/** An image goes by what people have observed in it, or else in its event. */
export function answersOfObservations(all: Observation[], media: Medium[], hints: Hints): Answers {
  const classified = all.filter(({ type }) => type !== UNCLASSIFIED);
  const ofPeople = classified.filter(({ method }) => method !== 'machine');
  const mediaOf = mediaFinder(media);
  const [own, ofEvent] = [new Map<Medium, Observation[]>(), new Map<Medium, Observation[]>()];
  const lost: string[] = [];
  for (const observation of ofPeople) {
    const [found, book] = [mediaOf(observation), isOfEvent(observation) ? ofEvent : own];
    if (found.length === 0) lost.push(observation.media || observation.event);
    for (const medium of found) book.set(medium, [...(book.get(medium) ?? []), observation]);
  }
  const observed = media.flatMap((medium) => {
    const observations = own.get(medium) ?? ofEvent.get(medium);
    return observations ? { medium, seen: observations.filter(({ type }) => type !== BLANK) } : [];
  });

  const subjects = observed.filter(({ seen }) => seen.length > 0);
  const boxed = subjects.filter(({ seen }) => seen.every(hasBox)).length;
  const asBoxes = hints.task ? !takesWholeImages(hints) : 2 * boxed > subjects.length;
  const namesOf = mediumNamer(media);
  const answers = observed.map(({ medium, seen }): Answer => ({
    ...namesOf(medium),
    ...labelOf(seen, asBoxes),
  }));

  const byEvent = asBoxes ? 0 : subjects.filter(({ medium }) => !own.has(medium)).length;
  const byMachine = classified.length - ofPeople.length;
  const unused = [
    byMachine > 0 && {
      what: count(byMachine, 'observation'),
      reason: 'A machine has classified them, and no person.',
    },
    lost.length > 0 && {
      what: count(lost.length, 'observation'),
      reason: `The table of media has no file for ${someOf(lost)}.`,
    },
    !asBoxes &&
      ofPeople.some(hasBox) && {
        what: `the boxes of ${count(ofPeople.filter(hasBox).length, 'observation')}`,
        reason: 'Their species are taken for whole images. Boxes need a project of boxes.',
      },
  ];
  return {
    format: 'Camtrap DP',
    answers,
    unused: unused.filter((part) => part !== false),
    warnings:
      byEvent > 0
        ? [
            `${count(byEvent, 'image has the label of its event', 'images have the labels of their events')}. An animal may not be in every image of its event.`,
          ]
        : [],
  };
}

function isOfEvent({ level, media }: Observation): boolean {
  return level === 'event' || !media;
}

function hasBox(observation: Observation): boolean {
  return Boolean(observation.x) && !isOfEvent(observation);
}

function labelOf(seen: Observation[], asBoxes: boolean): Omit<Answer, 'names'> {
  if (seen.length === 0) return { label: NOTHING, classOfNothing: BLANK };
  const odd = seen.find(({ type }) => !SUBJECTS.includes(type));
  if (odd) return { unread: `It has an observation of the type "${odd.type}".` };
  const classOf = ({ species, type }: Observation): string => species || type;
  if (!asBoxes) return { label: { ...NOTHING, tags: [...new Set(seen.map(classOf))] } };
  if (!seen.every(hasBox)) return { unread: 'It has an observation with no box.' };
  const objects = seen.map((one) => boxAt(classOf(one), [one.x, one.y, one.width, one.height].map(numberIn)));
  return { label: { ...NOTHING, objects }, canvas: { ...IN_SHARES, seenAs: 'unsaid' } };
}

/** An event has the media of its deployment from its start to its end, unless they name it themselves. */
function mediaFinder(media: Medium[]): (observation: Observation) => Medium[] {
  const [byId, byEvent] = [group(media, ({ id }) => id), group(media, ({ event }) => event)];
  const timed = rollup(
    media
      .map((medium) => ({ medium, time: Date.parse(medium.time) }))
      .filter(({ time }) => !Number.isNaN(time)),
    (own) => sort(own, ({ time }) => time),
    ({ medium }) => medium.deployment,
  );
  const byTime = bisector(({ time }: { time: number }) => time);
  return (observation) => {
    if (!isOfEvent(observation)) return byId.get(observation.media) ?? [];
    const named = observation.event ? byEvent.get(observation.event) : undefined;
    const [start, end] = [observation.start, observation.end].map(Date.parse);
    if (named || Number.isNaN(start + end)) return named ?? [];
    const own = timed.get(observation.deployment) ?? [];
    return own.slice(byTime.left(own, start), byTime.right(own, end)).map(({ medium }) => medium);
  };
}

/** A path may be an address on a server. A file's name alone will do only if no other deployment has it too. */
function mediumNamer(media: Medium[]): (medium: Medium) => Pick<Answer, 'names' | 'fallback'> {
  const fileOf = ({ name, path }: Medium): string => name || posix.basename(path);
  const uses = countBy(media, fileOf);
  return (medium) => {
    const loose = uses.get(fileOf(medium)) === 1 ? fileOf(medium) : `${medium.deployment}/${fileOf(medium)}`;
    const isLocal = medium.path !== '' && !medium.path.includes('://');
    return isLocal
      ? { names: [medium.path], fallback: loose }
      : { names: [loose], fallback: textsAmong(medium.path).at(0) };
  };
}
