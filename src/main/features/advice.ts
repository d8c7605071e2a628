import { availableParallelism } from 'node:os';
import { count } from '../common/messages/words';
import type { Message } from '../domain/values/message';
import { isWeak, type ExtractorChoice } from './choice';

/** What one core of a usual CPU gets through. */
const PIXELS_A_SECOND = 10 * 196 ** 2;

/** What these features lose against those that a new project would get, of as many `images`. */
export function adviceOn(choice: ExtractorChoice, images: number): Message | null {
  const remedy = 'useDinov2';
  if (choice.kind === 'descriptor')
    return {
      text: 'Colour, edges and texture say little of what a photo shows, so images of different things can pass for alike.',
      remedy,
    };
  if (isWeak(choice))
    return {
      text: 'Pixels say so little of what a photo shows that no strategy does better than random on them.',
      remedy,
    };
  if (choice.kind !== 'dinov2' || (choice.middleLayers ?? choice.regions)) return null;
  const minutes = Math.ceil((images * choice.side ** 2) / PIXELS_A_SECOND / availableParallelism() / 60);
  const time = minutes < 120 ? count(minutes, 'minute') : count(Math.round(minutes / 60), 'hour');
  return {
    text: `These features lack DINOv2's middle layers, which give a better model of textures, such as land or steel. To have them, the images are read again, which takes about ${time} without a GPU. Every label stays.`,
    remedy: 'renewFeatures',
  };
}
