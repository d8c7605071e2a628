/* What the engine tells its user. It names no flag, command or button: each host spells a remedy in its own way. */

import { z } from 'zod';

/** What a user can do about a message, in the command line and in the window alike. */
export const Action = z.enum([
  'newProject',
  'choosePool',
  'addPoolFolder',
  'relocateFolder',
  'scanAgain',
  'addLabels',
  'addMetadata',
  'addPredictions',
  'removePredictions',
  'chooseTask',
  'chooseEncoding',
  'choosePathColumn',
  'chooseLabelColumn',
  'takeUnmarkedAsEmpty',
  'useBuiltInFeatures',
  'useDinov2',
  'renewFeatures',
  'setBudget',
  'setPrice',
  'setTestSample',
  'aimForRare',
  'reviewUnfamiliar',
  'wantClasses',
  'offerClasses',
  'splitBatch',
  'setAddress',
  'nameAnnotator',
  'nameAnnotatorOrCorrect',
  'mapSpellings',
  'draftAudit',
  'loosenAudit',
  'autolabel',
  'withdrawModelLabels',
  'listBatches',
  'listDeliveries',
  'listSources',
  'setUpDinov2',
  'setUpDinov2Base',
  'copyDinov2',
  'copyDinov2Base',
  'copyModel',
  'setUpSearch',
  'setUpSam',
  'setUpFfmpeg',
  'setUpTensorflow',
  'giveLibtensorflow',
  'setUpGpu',
  'giveCuda',
]);

/** `leaveOut` is a field of the request. */
export const Remedy = z.union([Action, z.object({ leaveOut: z.string() })]);

/** The text is whole without its remedy. A message that has none is just its text. */
export const Message = z.union([z.string(), z.object({ text: z.string(), remedy: Remedy.optional() })]);

export type Action = z.infer<typeof Action>;
export type Remedy = z.infer<typeof Remedy>;
export type Message = z.infer<typeof Message>;

export function textOf(message: Message): string {
  return typeof message === 'string' ? message : message.text;
}

export function remedyOf(message: Message): Remedy | undefined {
  return typeof message === 'string' ? undefined : message.remedy;
}

/** One after another, with the last remedy among them. */
export function joined(...messages: Message[]): Message {
  const [text, remedy] = [messages.map(textOf).join(' '), messages.map(remedyOf).findLast(Boolean)];
  return remedy ? { text, remedy } : text;
}
