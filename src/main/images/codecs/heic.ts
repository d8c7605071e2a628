import heic from 'heic-decode';
import type { Samples } from '../samples';

type Images = { decode(): Promise<Pick<Samples, 'data' | 'width' | 'height'>> }[] & { dispose(): void };

/** sharp reads the container, but has no decoder for HEVC. */
export async function readHeic(buffer: Buffer, page: number): Promise<Samples> {
  // Its types leave out `dispose`, which its README has.
  const images = (await heic.all({ buffer })) as unknown as Images;
  try {
    return { ...(await images[page].decode()), bands: 4, alphaBand: 3 };
  } finally {
    images.dispose();
  }
}
