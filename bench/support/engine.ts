import { Labelpick, type Api } from '../../src/main/api/labelpick';

/** The built product, as the command line drives it. */
export async function withEngine<Result>(use: (api: Api) => Promise<Result>): Promise<Result> {
  const labelpick = new Labelpick();
  try {
    return await use(labelpick.api);
  } finally {
    labelpick.close();
  }
}
