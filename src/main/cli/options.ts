import { Command, InvalidArgumentError, Option, type OptionValues } from '@commander-js/extra-typings';
import { amountsIn, QUALITIES } from '../api/contract';
import { TASK_NAMES } from '../api/labelpick';
import { UserError } from '../common/messages/errors';

export const jsonCommand = (name: string) => new Command(name).option('--json', 'print the result as JSON');

export const projectCommand = (name: string) =>
  jsonCommand(name).argument('<project>', 'a project folder, with or without .labelpick');

/** One that can change a label, and so can be tried first. */
export const editCommand = (name: string) =>
  projectCommand(name)
    .option('--dry-run', 'say what would happen, and change nothing')
    .option('--expect <token>', 'save only what the dry run with this token showed');

/** Its value is an amount of money, as people write them. */
export function amountOption<Usage extends string>(usage: Usage, meaning: string) {
  const [flag] = usage.split(' ');
  return new Option(usage, meaning).argParser((text) =>
    amountsIn([text], () => flag, UserError)[0].toFixed(),
  );
}

export const moneyOption = () => amountOption('--money <amount>', 'how much to spend, instead of --budget');

export const whereOption = () =>
  new Option(
    '--where <condition>',
    'only images that meet it, such as Site=north or "Taken>=2026-03-01"; give it again for another',
  ).argParser(collect);

/** `earlier` is false after `--no-predictions`. */
function collectPredictions(value: string, earlier: string[] | false | undefined): string[] {
  if (earlier === false)
    throw new InvalidArgumentError('Take the earlier ones away in a command of its own.');
  return collect(value, earlier);
}

/** For an option that may be given several times. */
export function collect(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}

/** The API judges the range. Separators are refused, since 1,000 and 1.000 differ between countries. */
export function wholeNumber(text: string): number {
  if (!/^-?\d+$/.test(text.trim()))
    throw new InvalidArgumentError('Write a whole number in digits alone, such as 1000.');
  return Number(text);
}

export function withReadingOptions<Args extends unknown[], Options extends OptionValues>(
  command: Command<Args, Options>,
) {
  return command
    .option('--path-column <heading|n>', 'the column of a table of labels that names the images')
    .option('--label-column <heading|n>', 'the column, or the Label Studio question, that has the labels')
    .option('--encoding <name>', 'of a file of labels, such as windows-1251, shift_jis or macintosh')
    .option('--unmarked-empty', "in a vendor's file of boxes, an image with no box has nothing in it")
    .option('--annotator <name>', 'whose answers these are, so that they count beside those of others')
    .option('--correct', 'these answers take the place of earlier ones')
    .option(
      '--map <spelling=class>',
      'take a spelling for a class, or with =skip for a skip, now and from now on; repeatable',
      (text, earlier: Pair[] | undefined) => [...(earlier ?? []), spellingPair(text)],
    );
}

type Pair = { from: string; to: string | null };

export function spellingPair(text: string): Pair {
  const [, from, to] = /^(.+?)=(.*)$/s.exec(text) ?? [];
  if (!from)
    throw new InvalidArgumentError(
      'Write the spelling, an equals sign and the class, such as owll=owl or unsure=skip.',
    );
  return { from, to: to || null };
}

export function withInputOptions<Args extends unknown[], Options extends OptionValues>(
  command: Command<Args, Options>,
) {
  return withReadingOptions(command)
    .option('--pool <dir>', 'the folder of images to choose from')
    .option('--add-pool <dir>', 'one more such folder; give it again for another', collect)
    .option('--frames-every <seconds>', 'how far apart the frames of a video are (default: 1)', decimal)
    .option(
      '--metadata <file>',
      'a table to join to the images by file name; give it again for another',
      collect,
    )
    .option(
      '--labels <dir|file>',
      'a folder of class folders, a table with path and label columns, or a labeling tool’s export',
    )
    .addOption(
      new Option('--task <name>', 'what a label is (default: what the first labels turn out to be)').choices(
        TASK_NAMES,
      ),
    )
    .option(
      '--predictions <file|dir>',
      'what your own model says of the pool: COCO results, YOLO text, MegaDetector or SpeciesNet JSON, or a table of scores; give it again for more',
      collectPredictions,
    )
    .option(
      '--features <name|file>',
      'builtin, dinov2-small, dinov2-base, an ONNX model, or features in .npy, Parquet or CSV',
    )
    .addOption(
      new Option(
        '--quality <name>',
        "of DINOv2's features, against the time to make them (default: balanced)",
      ).choices(QUALITIES),
    )
    .option('--renew-features', "read an older project's images again, for the DINOv2 features of a new one");
}

/** With a decimal point or a comma. */
export function decimal(text: string): number {
  return Number(text.replace(',', '.').trim() || NaN);
}

/** As a decimal, or with a percent sign. */
export function share(text: string): number {
  return text.includes('%') ? decimal(text.replace('%', '')) / 100 : decimal(text);
}
