import { Argument } from '@commander-js/extra-typings';
import {
  DINOV2,
  DINOV2_BASE,
  DINOV2_NAMES,
  SAM,
  SIGLIP,
  SIGLIP_TOKENIZER,
  type Device,
} from '../api/contract';
import type { Spelled } from '../api/labelpick';
import { size } from '../common/messages/words';
import { jsonCommand } from './options';
import { print, type Lines } from './output';
import { api } from './session';

export const doctorCommand = jsonCommand('doctor')
  .description('show the back end, the device, and what would make it faster')
  .action(async ({ json }) => {
    const report = { ...(await api.device(undefined)), model: await api.model(undefined) };
    const { installed, name, mayDownload } = report.model;
    const whenLacking = mayDownload
      ? 'DINOv2 is downloaded when photographs first need it'
      : 'Photographs need DINOv2: run "labelpick setup model --from FOLDER"';
    printDevice(report, json, `Model     ${installed ? name : `none yet. ${whenLacking}`}`);
  });

export const setupCommands = [
  jsonCommand('tensorflow')
    .description('get the native back end going, which is faster and can use CUDA')
    .option(
      '--prefix <dir>',
      'a libtensorflow of your own (the folder with lib and include); otherwise one is downloaded',
    )
    .action(async ({ prefix, json }) => printDevice(await api.setUpTensorflow({ prefix }), json)),

  jsonCommand('model')
    .description('get DINOv2-small now, and not when photographs first need it: 88 MB from huggingface.co')
    .addArgument(
      new Argument('[name]', `the model; ${DINOV2_BASE.name} is ${size(DINOV2_BASE.bytes)}`).choices(
        DINOV2_NAMES,
      ),
    )
    .option('--from <dir>', `a folder with its ${DINOV2.file}, instead of the download`)
    .action(async (name, { from, json }) => {
      const model = await api.setUpModel({ from, name });
      const who =
        model.name === DINOV2.name ? 'New projects of photographs use it; for another' : 'To use it';
      print(
        model,
        json,
        `${model.name} is set up. ${who}, run "labelpick add PROJECT --features ${model.name}".`,
      );
    }),

  jsonCommand('search')
    .description(`get SigLIP, for search by words: ${size(SIGLIP.bytes)} from huggingface.co`)
    .option(
      '--from <dir>',
      `a folder with its ${SIGLIP.file} and ${SIGLIP_TOKENIZER.file}, instead of the download`,
    )
    .action(async ({ from, json }) => {
      const model = await api.setUpSearch({ from });
      print(model, json, 'SigLIP is set up. Try: labelpick search PROJECT "a fox at night"');
    }),

  jsonCommand('masks')
    .description(`get SAM, for a mask from a box or a click: ${size(SAM.bytes)} from huggingface.co`)
    .option('--from <dir>', `a folder with its ${SAM.file}, instead of the download`)
    .action(async ({ from, json }) => print(await api.setUpSam({ from }), json, 'SAM is set up.')),

  jsonCommand('ffmpeg')
    .description('get ffmpeg, which reads video, from conda-forge')
    .action(async ({ json }) => {
      const { program } = await api.setUpFfmpeg(undefined);
      const next = 'For a pool that has some, run "labelpick add PROJECT".';
      print({ program }, json, `Videos are read with ${program}. ${next}`);
    }),

  jsonCommand('gpu')
    .description('get models running on an NVIDIA GPU, or say what is missing')
    .option('--prefix <dir>', 'the folder whose lib has CUDA 13 and cuDNN 9, if the system lacks them')
    .action(async ({ prefix, json }) => printDevice(await api.setUpGpu({ prefix }), json)),
];

function printDevice(report: Spelled<Device>, json: boolean | undefined, more?: Lines): void {
  const advice = report.advice.map((line) => `Faster    ${line}`);
  print(report, json, `Back end  ${report.backend}`, `Device    ${report.device}`, advice, more);
}
