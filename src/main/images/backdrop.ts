import type { Sharp } from 'sharp';

const SIDE = 64;
const NEARLY_WHITE = 200;

/** What a picture with transparency is put on: white, unless it is mostly white itself. Undefined if nothing of it shows. */
export async function backdropFor(image: Sharp): Promise<string | undefined> {
  const small = image.clone().resize(SIDE, SIDE, { fit: 'fill' });
  const rgba = await small.toColourspace('srgb').raw().toBuffer();
  let [shown, light] = [0, 0];
  for (let at = 0; at < rgba.length; at += 4) {
    shown += rgba[at + 3];
    if (Math.min(rgba[at], rgba[at + 1], rgba[at + 2]) >= NEARLY_WHITE) light += rgba[at + 3];
  }
  if (shown === 0) return undefined;
  return 2 * light > shown ? '#404040' : '#fff';
}
