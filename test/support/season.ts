// A camera-trap season: two disks whose files have the same names, a clip, and a spreadsheet as a German Excel saves it.
import { join } from 'node:path';
import { range } from 'd3-array';
import iconv from 'iconv-lite';
import { toSharp } from '../../src/main/images/pixels';
import { numberedClip } from './clips';
import { fashion, write } from './files';

export const PER_CAMERA = 12;
/** By the folder of each camera. */
export const SITES = {
  'disk a/cam 1': 'Nördlich',
  'disk a/cam 2': 'Nördlich',
  'disk a/cam 3': 'Nördlich',
  'disk a/cam 4': 'south',
  'disk b/cam 1': 'Nördlich',
  'disk b/cam 2': 'Nördlich',
  'disk b/cam 3': 'south',
};
/** What a vendor must never see. */
export const SECRETS = /Nördlich|south|Trap-|cam \d|disk [ab]|IMG_|night|2026.03|Reconyx/;

export const trapOf = (path) => `Trap-${/disk (.)/.exec(path)[1]}${/cam (\d)/.exec(path)[1]}`;

export async function writeSeason(folder, { withClip = true } = {}) {
  const images = await fashion();
  const rows = [];
  for (const [camera, [place, site]] of Object.entries(SITES).entries()) {
    for (const shot of range(PER_CAMERA)) {
      const exif = {
        IFD0: { Make: 'RECONYX', Model: 'Reconyx HF2' },
        IFD2: { DateTimeOriginal: `2026:03:${String(shot + 1).padStart(2, '0')} 0${camera}:30:00` },
        IFD3: {
          GPSLatitudeRef: 'S',
          GPSLatitude: `${camera + 1}/1 30/1 0/1`,
          GPSLongitudeRef: 'E',
          GPSLongitude: '9/1 0/1 0/1',
        },
      };
      const { pixels } = images[100 + camera * PER_CAMERA + shot];
      write(join(folder, place, `IMG_${shot}.JPG`), await toSharp(pixels).withExif(exif).jpeg().toBuffer());
      rows.push([place.replace('/', '\\'), `IMG_${shot}.JPG`, site, trapOf(place), `0,${shot * 8 + 10}`]);
    }
  }
  if (withClip) {
    numberedClip(join(folder, 'disk b/cam 1/night.mp4'), 30);
    rows.push(['disk b\\cam 1', 'night.mp4', 'Nördlich', 'Trap-b1', '']);
  }
  for (const [index, { pixels, name }] of images.slice(0, 40).entries())
    write(join(folder, 'labeled', name, `${index}.png`), await toSharp(pixels).png().toBuffer());
  const lines = [
    ['RelativePath', 'File', 'Site', 'Trap', 'Score'],
    ...rows,
    ['disk c', 'IMG_0.JPG', 'east', 'Trap-c', '0,5'],
  ];
  return {
    folder,
    project: join(folder, 'season.labelpick'),
    disks: [join(folder, 'disk a'), join(folder, 'disk b')],
    labels: join(folder, 'labeled'),
    table: write(
      join(folder, 'traps.csv'),
      iconv.encode(lines.map((cells) => cells.join(';')).join('\r\n'), 'windows-1252'),
    ),
  };
}
