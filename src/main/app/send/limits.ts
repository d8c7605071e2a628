// What a vendor's tool would refuse, found before anything is written.
import { UserError } from '../../common/messages/errors';
import { count } from '../../common/messages/words';
import type { Item } from '../../domain/items/item';
import type { Package, Vendor } from '../../formats/vendors/vendor';
import { NO_FOLDER } from '../../store/sources';

export function checkLimits(
  vendor: Vendor,
  { classes, task, hasPage, mustUsePage }: Omit<Package, 'images'>,
  packages: Item[][],
): void {
  const {
    title,
    isPlain,
    limits: { classLength = Infinity, images = Infinity, pixels = Infinity } = {},
  } = vendor;
  if (mustUsePage && !hasPage)
    throw new UserError(
      `This batch has more images than its money pays for, and ${title} would not stop in time. Export it as a folder, or select again.`,
    );
  if (classes.length < task.fewestClasses && !isPlain)
    throw new UserError({
      text: `${title} needs the classes to choose from, and this project has ${classes.length}. Add labels, or name the classes.`,
      remedy: 'offerClasses',
    });
  const long = classes.find((name) => [...name].length > classLength);
  if (long)
    throw new UserError(
      `${title} takes class names of up to ${classLength} characters, and "${long}" is longer. Shorten it.`,
    );
  const unprintable = classes.find((name) => /[\p{Cc}\p{Cs}\ufffe\uffff]/u.test(name));
  if (unprintable)
    throw new UserError(
      `The class ${JSON.stringify(unprintable)} has a line break or a control character. Rename it.`,
    );

  if (packages[0][0].folder === NO_FOLDER && !isPlain)
    throw new UserError(
      `This project's items are rows of features, with no images for ${title}. Export it as a folder.`,
    );
  if (packages[0].length > images)
    throw new UserError({
      text: `${title} takes ${count(images, 'image')} in a job. Split the batch.`,
      remedy: 'splitBatch',
    });
  const large = packages.flat().find(({ width, height }) => width * height > pixels);
  if (large)
    throw new UserError(
      `${title} takes up to ${pixels / 1e6} megapixels, and ${large.path} has more. Mark it Never send, or shrink it.`,
    );
}

/** Where the package will be online, ending in a slash. */
export function addressFor({ title, address }: Vendor, given: string | undefined): string | undefined {
  if (given === undefined) return address?.placeholder;
  if (!address)
    throw new UserError({
      text: `${title} takes the images as files, so it needs no address.`,
      remedy: { leaveOut: 'baseUrl' },
    });
  const url = URL.parse(given.trim());
  if (!url?.host || !address.schemes.includes(url.protocol.slice(0, -1)) || /[?#]/.test(url.href))
    throw new UserError({
      text: `For ${title}, the address must start with ${address.schemes[0]}:// and name a folder, with no ? or #.`,
      remedy: 'setAddress',
    });
  // A bucket's keys are taken as they are written, not decoded.
  const written = url.protocol.startsWith('http') ? url.href : given.trim();
  return written.replace(/\/*$/, '/');
}
