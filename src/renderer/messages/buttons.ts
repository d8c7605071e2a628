/* How the window spells a remedy: as a button, which a control elsewhere on the page serves. */

import type { Action } from '../../main/api/contract';

export interface RemedyButton {
  title: string;
  /** Where its control is. Without one, the button is shown only while something serves it. */
  step?: 'pool' | 'select' | 'send' | 'receive' | 'results';
}

const READING = { title: 'Choose how to read it' };
const ANNOTATOR = { title: 'Name the annotator' };
const AUDIT: RemedyButton = { title: 'Go to the audit', step: 'results' };
const LIBTENSORFLOW = { title: 'Choose a libtensorflow' };

/** Actions that share a button share its control. Null where the window cannot get the message, or shows the cure beside it. */
export const BUTTONS: Record<Action, RemedyButton | null> = {
  newProject: null,
  choosePool: { title: 'Choose the pool folder', step: 'pool' },
  addPoolFolder: { title: 'Add a folder', step: 'pool' },
  relocateFolder: { title: 'Choose its new place', step: 'pool' },
  scanAgain: { title: 'Scan the folders' },
  addLabels: null,
  addMetadata: { title: 'Choose a table', step: 'pool' },
  // The button would take the new ones away too.
  removePredictions: null,
  addPredictions: { title: 'Choose the predictions', step: 'pool' },
  chooseTask: { title: 'Say what a label is', step: 'pool' },
  chooseEncoding: READING,
  choosePathColumn: READING,
  chooseLabelColumn: READING,
  takeUnmarkedAsEmpty: { title: 'Take them as empty' },
  useBuiltInFeatures: { title: 'Use the built-in features' },
  renewFeatures: { title: 'Read the images again' },
  useDinov2: { title: 'Use DINOv2 instead' },
  setBudget: null,
  setPrice: { title: 'Give a price', step: 'select' },
  setTestSample: { title: 'Set the test sample', step: 'select' },
  aimForRare: { title: 'Aim for what is rare', step: 'select' },
  reviewUnfamiliar: { title: 'See what it is', step: 'pool' },
  wantClasses: { title: 'Find more of a class', step: 'select' },
  offerClasses: { title: 'Name the classes', step: 'send' },
  splitBatch: { title: 'Split the batch', step: 'send' },
  setAddress: { title: 'Give the address', step: 'send' },
  nameAnnotator: ANNOTATOR,
  nameAnnotatorOrCorrect: ANNOTATOR,
  mapSpellings: { title: 'Say what they mean', step: 'receive' },
  draftAudit: AUDIT,
  loosenAudit: AUDIT,
  autolabel: { title: 'Certify them again', step: 'results' },
  withdrawModelLabels: { title: 'Take the model’s labels back', step: 'results' },
  listBatches: null,
  listDeliveries: null,
  listSources: null,
  setUpDinov2: { title: 'Set DINOv2 up' },
  setUpDinov2Base: { title: 'Set DINOv2-base up' },
  copyDinov2: null,
  copyDinov2Base: null,
  copyModel: null,
  setUpSearch: { title: 'Set search up', step: 'pool' },
  setUpSam: { title: 'Set SAM up' },
  setUpFfmpeg: { title: 'Download ffmpeg', step: 'pool' },
  setUpTensorflow: LIBTENSORFLOW,
  giveLibtensorflow: LIBTENSORFLOW,
  setUpGpu: { title: 'Download the provider' },
  giveCuda: { title: 'Choose CUDA’s folder' },
};
