import { explain, UserError } from '../../common/messages/errors';
import { frameAt } from '../../domain/items/frame';
import type { Item } from '../../domain/items/item';
import { joined } from '../../domain/values/message';
import { framesAt } from '../../images/clips/frames';
import { asJpeg, FULL_QUALITY } from '../../images/encode';
import { toSharp } from '../../images/pixels';
import { UnreadableImage } from '../../images/unreadable';
import { fileOf } from '../../store/items';
import { clipHash, clipHashOf } from './clip-hash';

/** The frame at full size. Undefined if its clip has changed. */
export async function frameAsJpeg(item: Item): Promise<Buffer | undefined> {
  const place = frameAt(fileOf(item));
  if (!place || (await clipHash(place.clip)) !== clipHashOf(item.hash)) return undefined;
  try {
    for await (const { pixels } of framesAt(place.clip, [place.time]))
      return (await asJpeg(toSharp(pixels), FULL_QUALITY)).bytes;
  } catch (error) {
    throw error instanceof UnreadableImage ? new UserError(joined(`${place.clip}:`, explain(error))) : error;
  }
  return undefined;
}
