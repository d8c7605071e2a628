// "CVAT for video 1.1". It numbers the frames of the whole clip from 0, whichever of them the task has.
import { parse, posix } from 'node:path';
import { group } from 'd3-array';
import { kindByName } from '../../common/files/file-names';
import { UserError } from '../../common/messages/errors';
import { numberedFrameName } from '../../domain/items/frame';
import { numberIn } from '../../domain/values/numbers';
import type { Answers } from '../answers/answers';
import { answersOfMarks, type MarkedImage } from '../boxes/marks';
import { IN_PIXELS, type Size } from '../boxes/place';
import { sizeOf } from '../boxes/shapes';
import type { ParsedDocument } from '../files/document';
import { elementsAt, textAt, type XmlElement } from '../files/xml';
import { cvatMarks } from './cvat-shapes';
import { between, shapesByFrame, type Keyframe, type Track } from './tracks';

type Shape = Pick<XmlElement, 'name' | 'attributes'>;

interface Task {
  /** Only in a project's export, whose tracks have it too. */
  id?: string;
  /** Of its exported frames. */
  folder: string;
  name?: string;
  clip?: string;
  size?: Size;
  isOfImages: boolean;
  /** A project numbers its frames on from task to task. */
  offset: number;
  last: number;
  step: number;
}

/** The shapes whose numbers CVAT moves in a straight line. It matches a polygon's corners in a way of its own. */
const LINEAR = ['box', 'ellipse', 'cuboid'];
const COORDINATE = /^([xy][tb][lr][12]?|[cr][xy])$/;

export function readCvatVideo({ name: file, xml }: ParsedDocument): Answers | undefined {
  const tracks = xml?.name === 'annotations' ? elementsAt(xml, 'track') : [];
  if (!xml || tracks.length === 0) return undefined;
  const tasks = tasksIn(xml);
  // A job's export names neither its clip nor its task, so its file or archive has to be called after the clip.
  const ownName = parse(file).name;
  const byTask = group(
    tracks,
    ({ attributes }) => tasks.find(({ id }) => id === attributes.task_id) ?? tasks[0],
  );
  const images = [...byTask].flatMap(([task, own]) => {
    const { folder, clip, size, offset, step } = task;
    if (task.isOfImages)
      throw new UserError(
        `${file} numbers its images, and does not name them. Export it as "CVAT for images 1.1".`,
      );
    return shapesByFrame(
      own.map((track) => trackOf(track, task)),
      file,
      step,
    ).map(([frame, shapes]): MarkedImage => ({
      names: [posix.join(folder, `frame_${String(frame).padStart(6, '0')}`)],
      fallback: clip && numberedFrameName(clip, frame - offset),
      frame: clip ? undefined : numberedFrameName(task.name ?? ownName, frame - offset),
      marks: cvatMarks(shapes, size),
      canvas: { ...IN_PIXELS, size },
    }));
  });
  return answersOfMarks('CVAT for video', images);
}

function tasksIn(root: XmlElement): Task[] {
  const [meta = root] = elementsAt(root, 'meta');
  const ofProject = elementsAt(meta, 'project', 'tasks', 'task');
  const [sole = meta] = ['task', 'job'].flatMap((name) => elementsAt(meta, name));
  const offsets = new Map<string, number>();
  return (ofProject.length > 0 ? ofProject : [sole]).map((task) => {
    // Versions differ in which of the two has these.
    const said = (...path: string[]): string | undefined => textAt(task, ...path) ?? textAt(meta, ...path);
    const step = Math.max(1, Number(/step=(\d+)/.exec(said('frame_filter') ?? '')?.[1] ?? 1));
    const subset = said('subset') || 'default';
    const offset = offsets.get(subset) ?? 0;
    offsets.set(subset, offset + numberIn(said('start_frame')) + step * numberIn(said('size')));
    return {
      ...(task === sole ? { folder: '' } : { id: said('id'), folder: `images/${subset}` }),
      name: said('name'),
      clip: [said('source'), said('name')].find((name) => name && kindByName(name) === 'clip'),
      size: sizeOf(said('original_size', 'width'), said('original_size', 'height')),
      isOfImages: said('mode') === 'annotation',
      last: offset + numberIn(said('stop_frame')),
      offset,
      step,
    };
  });
}

function trackOf(
  { attributes: own, children }: XmlElement,
  { last, step }: Task,
): Track<Keyframe & Shape, Shape> {
  const keyframes = children
    .filter(({ attributes }) => attributes.frame !== undefined)
    .map(({ name, attributes, children: parts }) => {
      const isOutside = (one: XmlElement['attributes']): boolean => one.outside === '1';
      // A skeleton leaves that to its points.
      const shows = !(name === 'skeleton'
        ? parts.every((part) => part.name === 'attribute' || isOutside(part.attributes))
        : isOutside(attributes));
      return {
        name,
        attributes: { ...attributes, label: own.label, group_id: own.group_id },
        frame: numberIn(attributes.frame),
        shows: { here: shows, onwards: shows },
      };
    });
  // CVAT writes a shape of one frame as a track, and forgets to end it on the last frame but one.
  const isOneFrame = keyframes.length === 1 && keyframes[0].frame + step >= last;
  return { keyframes, end: isOneFrame ? undefined : last, shapeAt };
}

function shapeAt(from: Shape, to: Shape, share: number): Shape {
  if (from === to) return from;
  if (!LINEAR.includes(from.name)) return { ...from, name: `${from.name} between keyframes` };
  const valueOf = ({ attributes }: Shape, name: string): number => numberIn(attributes[name] ?? '0');
  const moved = Object.keys(from.attributes)
    .filter((name) => COORDINATE.test(name))
    .map((name) => [name, String(between(valueOf(from, name), valueOf(to, name), share))] as const);
  // By the shorter way round.
  const turn = ((valueOf(to, 'rotation') - valueOf(from, 'rotation') + 540) % 360) - 180;
  const rotation = String(valueOf(from, 'rotation') + turn * share);
  return { name: from.name, attributes: { ...from.attributes, ...Object.fromEntries(moved), rotation } };
}
