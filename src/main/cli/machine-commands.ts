import { Argument, Command } from '@commander-js/extra-typings';
import { DINOV2, DINOV2_NAMES, SIGLIP, SIGLIP_TOKENIZER } from '../api/contract';
import { size } from '../common/messages/words';
import { jsonOption } from './options';
import { describeDevice, print } from './reports';
import { withSession } from './session';

export const doctorCommand = new Command('doctor')
  .description('show the back end, the device, and what would make it faster')
  .addOption(jsonOption())
  .action(({ json }) =>
    withSession(async ({ api, watch }) =>
      print(
        { ...(await watch((call) => api.device(undefined, call))), model: await api.model() },
        json,
        ({ model, ...device }) => [
          ...describeDevice(device),
          `Model     ${model.installed ? model.name : `none yet. ${model.mayDownload ? 'DINOv2 is downloaded when photographs first need it' : 'Photographs need DINOv2: run "labelpick setup model --from FOLDER"'}`}`,
        ],
      ),
    ),
  );

const setUpTensorflow = new Command('tensorflow')
  .description('get the native back end going, which is faster and can use CUDA')
  .option(
    '--prefix <dir>',
    'a libtensorflow of your own (the folder with lib and include); otherwise one is downloaded',
  )
  .addOption(jsonOption())
  .action(({ prefix, json }) =>
    withSession(async ({ api, watch }) =>
      print(await watch((call) => api.setUpTensorflow({ prefix }, call)), json, describeDevice),
    ),
  );

const setUpGpu = new Command('gpu')
  .description('get models running on an NVIDIA GPU, or say what is missing')
  .option('--prefix <dir>', 'the folder whose lib has CUDA 12 and cuDNN 9, if the system lacks them')
  .addOption(jsonOption())
  .action(({ prefix, json }) =>
    withSession(async ({ api, watch }) =>
      print(await watch((call) => api.setUpGpu({ prefix }, call)), json, describeDevice),
    ),
  );

const setUpModel = new Command('model')
  .description('get DINOv2-small now, and not when photographs first need it: 88 MB from huggingface.co')
  .addArgument(new Argument('[name]', 'the model').choices(DINOV2_NAMES))
  .option('--from <dir>', `a folder with its ${DINOV2.file}, instead of the download`)
  .addOption(jsonOption())
  .action((_, { from, json }) =>
    withSession(async ({ api, watch }) =>
      print(await watch((call) => api.setUpModel({ from }, call)), json, ({ name }) => [
        `${name} is set up. New projects of photographs use it; for another, run "labelpick add PROJECT --features ${name}".`,
      ]),
    ),
  );

const setUpSearch = new Command('search')
  .description(`get SigLIP, for search by words: ${size(SIGLIP.bytes)} from huggingface.co`)
  .option(
    '--from <dir>',
    `a folder with its ${SIGLIP.file} and ${SIGLIP_TOKENIZER.file}, instead of the download`,
  )
  .addOption(jsonOption())
  .action(({ from, json }) =>
    withSession(async ({ api, watch }) =>
      print(await watch((call) => api.setUpSearch({ from }, call)), json, () => [
        'SigLIP is set up. Try: labelpick search PROJECT "a fox at night"',
      ]),
    ),
  );

const setUpFfmpeg = new Command('ffmpeg')
  .description('get ffmpeg, which reads video, from conda-forge')
  .addOption(jsonOption())
  .action(({ json }) =>
    withSession(async ({ api, watch }) =>
      print(await watch((call) => api.setUpFfmpeg(undefined, call)), json, ({ program }) => [
        `Videos are read with ${program}. For a pool that has some, run "labelpick add PROJECT".`,
      ]),
    ),
  );

export const setupCommand = new Command('setup')
  .description('install optional parts')
  .addCommand(setUpTensorflow)
  .addCommand(setUpModel)
  .addCommand(setUpSearch)
  .addCommand(setUpFfmpeg)
  .addCommand(setUpGpu);
