/* How the command line and the library spell a remedy: as a sentence after the message's own. */

import { flagOf } from '../common/messages/words';
import { remedyOf, textOf, type Action, type Message } from '../domain/values/message';

export const SPELLINGS: Record<Action, string> = {
  newProject: '"labelpick add" starts one.',
  choosePool: 'Give its folder with --pool.',
  addPoolFolder: 'Give each with --add-pool.',
  relocateFolder: 'Give the new place with --pool, --add-pool or --labels.',
  scanAgain: '"labelpick add" does that.',
  addLabels: 'Name it with --labels.',
  addMetadata: 'Name the table with --metadata.',
  addPredictions: 'Use --predictions for that.',
  removePredictions: 'To start afresh, use --no-predictions first.',
  chooseTask: 'Use --task for that.',
  chooseEncoding: 'Name the encoding with --encoding.',
  choosePathColumn: 'Name the column with --path-column.',
  chooseLabelColumn: 'Name the column with --label-column.',
  takeUnmarkedAsEmpty: 'Give --unmarked-empty for that.',
  useBuiltInFeatures: 'For the built-in ones, give --features builtin.',
  useDinov2: 'For better features, add --quality balanced, which uses DINOv2.',
  renewFeatures: 'For that, add --renew-features.',
  setBudget: 'Use --budget or --money.',
  setPrice: 'Use --price for that.',
  setTestSample: 'Use --test-sample for that.',
  aimForRare: 'Use --aim rare for that.',
  reviewUnfamiliar: '"labelpick health" lists its clusters, and excludes them with --exclude-clusters.',
  wantClasses: '"labelpick select --want CLASS" finds more of one.',
  offerClasses: 'List them in a file for --classes.',
  splitBatch: 'Use --jobs for that.',
  setAddress: 'Give the address with --base-url.',
  nameAnnotator: 'Give --annotator NAME.',
  nameAnnotatorOrCorrect: 'Give --annotator NAME or --correct.',
  mapSpellings: '"labelpick classes" does that.',
  draftAudit: 'Draft one with "labelpick select --audit".',
  loosenAudit: 'Use --max-error and --max-class-loss for that.',
  autolabel: '"labelpick autolabel" does that.',
  withdrawModelLabels: '"labelpick autolabel --undo" does that.',
  listBatches: '"labelpick status" lists them.',
  listDeliveries: '"labelpick ledger" lists them.',
  listSources: '"labelpick sources" lists them.',
  setUpDinov2: 'Run "labelpick setup model", or use --features builtin.',
  copyDinov2:
    'Then run "labelpick setup model --from FOLDER". Or use --features builtin, which say far less of a photograph.',
  setUpDinov2Base: 'Run "labelpick setup model dinov2-base".',
  copyDinov2Base: 'Then run "labelpick setup model dinov2-base --from FOLDER".',
  copyModel: 'Name that folder with --from.',
  setUpSam: 'Run "labelpick setup masks".',
  setUpSearch: 'Run "labelpick setup search".',
  setUpFfmpeg: '"labelpick setup ffmpeg" installs it.',
  setUpTensorflow: '"labelpick setup tensorflow" sets it up.',
  giveLibtensorflow: 'Give a libtensorflow with "labelpick setup tensorflow --prefix DIR".',
  setUpGpu: 'Run "labelpick setup gpu".',
  giveCuda: 'Then give their folder to "labelpick setup gpu --prefix DIR".',
};

export function spell(message: Message): string {
  const [text, remedy] = [textOf(message), remedyOf(message)];
  if (!remedy) return text;
  return `${text} ${typeof remedy === 'string' ? SPELLINGS[remedy] : `Leave out ${flagOf(remedy.leaveOut)}.`}`;
}

/** The same value, with a string for each message in it. */
export type Spelled<Value> =
  Value extends Exclude<Message, string>
    ? string
    : Value extends Blob
      ? Value
      : { [Key in keyof Value]: Spelled<Value[Key]> };

export function spellAll<Value>(value: Value): Spelled<Value>;
export function spellAll(value: unknown): unknown {
  if (Array.isArray(value)) return (value as unknown[]).map(spellAll);
  if (!(value instanceof Object) || value instanceof Blob) return value;
  // Counts by class may have a class of that name.
  if ('text' in value && typeof value.text === 'string') return spell(value as Message);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, spellAll(part)]));
}
