// Models on an NVIDIA GPU under Linux. Windows has DirectML, which needs no setup.
import { existsSync } from 'node:fs';
import { mkdir, rm, symlink } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { runInstaller, runProgram } from '../../common/control/run-program';
import type { Work } from '../../common/control/work';
import { isDesktopPackage } from '../../common/files/installation';
import { UserError } from '../../common/messages/errors';
import { askNvidia, findNvidiaGpu } from '../../compute/backend/device';
import { modelEnvironment } from '../../compute/backend/environment';
import { cudaLink } from '../../compute/backend/native-package';
import type { Message } from '../../domain/values/message';
import { requireOnnxRuntime, runtimeFolder, runtimeVersion } from './runtime';

const PROVIDER = 'libonnxruntime_providers_cuda.so';
/** The provider opens it only when a model needs it, so it is not among the libraries that the provider names. */
const CUDNN = 'libcudnn.so.9';
/** What ONNX Runtime is built for from 1.27 on, though its README and its installer still say 12. */
const CUDA = { version: 13, oldestDriver: 580, oldestCapability: 7.5 };
const GET_LIBRARIES = `Install CUDA ${CUDA.version} and the cuDNN 9 for it, or get them with "micromamba create -p ~/cuda -c conda-forge cuda-version=${CUDA.version} cuda-libraries cudnn=9".`;
const OLD_CARD = `Models cannot use CUDA, as CUDA ${CUDA.version} no longer runs on this GPU. They can use it through its Vulkan driver.`;

export const HAS_CUDA_BUILD = process.platform === 'linux' && process.arch === 'x64';

/** For a machine with an NVIDIA GPU. */
export async function cudaAdvice(): Promise<Message[]> {
  if (!HAS_CUDA_BUILD) return [];
  if (await isCardTooOld()) return [OLD_CARD];
  return [await driverProblem(), await cudaProblem()].filter((problem) => problem !== undefined);
}

/** ONNX Runtime takes the first. */
async function isCardTooOld(): Promise<boolean> {
  const [capability] = await askNvidia('compute_cap');
  return parseFloat(capability) < CUDA.oldestCapability;
}

/** It does not rule CUDA out, since a server may have NVIDIA's package for forward compatibility. */
async function driverProblem(): Promise<Message | undefined> {
  const [driver] = await askNvidia('driver_version');
  return parseInt(driver) < CUDA.oldestDriver
    ? `Models need CUDA ${CUDA.version}, which needs NVIDIA's driver ${CUDA.oldestDriver} or later. This one is ${driver}.`
    : undefined;
}

/** The files that models lack to run on CUDA, with the cure. */
export async function cudaProblem(folder = runtimeFolder() ?? ''): Promise<Message | undefined> {
  const provider = join(folder, PROVIDER);
  if (!existsSync(provider))
    return isDesktopPackage()
      ? 'The desktop package has no CUDA provider for models. They use the GPU through its Vulkan driver; for CUDA, install labelpick with npm.'
      : { text: 'Models cannot use CUDA yet, as ONNX Runtime lacks its provider.', remedy: 'setUpGpu' };
  // Asked to preload cuDNN, the loader searches for it as it will for the provider, and lists it if it is there.
  const env = { ...modelEnvironment(), LD_PRELOAD: CUDNN };
  const libraries = await runProgram('ldd', [provider], { env }).catch(() => undefined);
  if (libraries === undefined) return undefined;
  const missing = [...libraries.matchAll(/(\S+) => not found/g)].map(([, name]) => name);
  if (!libraries.includes(`${CUDNN} =>`)) missing.push(CUDNN);
  return missing.length > 0
    ? {
        text: `Models cannot use CUDA, as these are missing: ${missing.join(', ')}. ${GET_LIBRARIES}`,
        remedy: 'giveCuda',
      }
    : undefined;
}

/** Fetches the provider, and links the libraries under `prefix`. It fails with whatever is still missing. */
export async function setUpCuda(prefix: string | undefined, work: Work): Promise<void> {
  if (!HAS_CUDA_BUILD) return;
  if (!(await findNvidiaGpu()))
    throw new UserError(
      'There is no NVIDIA GPU that "nvidia-smi" can see. Install its driver; any other GPU needs only its Vulkan driver.',
    );
  if (await isCardTooOld()) throw new UserError(OLD_CARD);
  const folder = requireOnnxRuntime();
  if (prefix !== undefined) await linkLibraries(resolve(prefix));
  if (!existsSync(join(folder, PROVIDER)) && !isDesktopPackage()) await downloadProvider(folder, work);
  const problem = await cudaProblem(folder);
  if (problem) throw new UserError(problem);
}

async function linkLibraries(prefix: string): Promise<void> {
  if (!['lib', 'lib64'].some((name) => existsSync(join(prefix, name))))
    throw new UserError(`${prefix} has no lib folder. Give the folder that holds CUDA's.`);
  await mkdir(dirname(cudaLink()), { recursive: true });
  await rm(cudaLink(), { force: true });
  await symlink(prefix, cudaLink());
}

async function downloadProvider(folder: string, work: Work): Promise<void> {
  work.stage("Downloading ONNX Runtime's CUDA provider");
  const { HTTPS_PROXY, https_proxy: proxy = HTTPS_PROXY } = process.env;
  const env = {
    ...process.env,
    ONNXRUNTIME_NODE_INSTALL: 'true',
    ...(proxy && { GLOBAL_AGENT_HTTPS_PROXY: proxy }),
  };
  const installer = join(folder, '../../../../script/install.js');
  const failure = "ONNX Runtime's CUDA provider could not be downloaded";
  const cure = `Without a network, copy the libonnxruntime_providers files of NuGet's Microsoft.ML.OnnxRuntime.Gpu.Linux ${runtimeVersion()} into ${folder}.`;
  await runInstaller([process.execPath, installer], { env, signal: work.signal }, { failure, cure });
}
