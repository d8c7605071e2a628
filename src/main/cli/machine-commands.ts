import { Command } from '@commander-js/extra-typings';
import { jsonOption } from './options';
import { describeDevice, print } from './reports';
import { withSession } from './session';

export const doctorCommand = new Command('doctor')
  .description('show the back end, the device, and what would make it faster')
  .addOption(jsonOption())
  .action(({ json }) =>
    withSession(async ({ api, watch }) =>
      print(await watch((call) => api.device(undefined, call)), json, describeDevice),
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

export const setupCommand = new Command('setup')
  .description('install optional parts')
  .addCommand(setUpTensorflow);
