// Models on an NVIDIA GPU under Linux. Windows has DirectML, which needs no setup.
import { existsSync } from 'node:fs';
import { mkdir, rm, symlink } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { runInstaller, runProgram } from '../../common/control/run-program';
import type { Work } from '../../common/control/work';
import { isDesktopPackage } from '../../common/files/installation';
import { UserError } from '../../common/messages/errors';
import { findNvidiaGpu } from '../../compute/backend/device';
import { cudaLink, nativeEnvironment } from '../../compute/backend/native-package';
import type { Message } from '../../domain/values/message';
import { requireOnnxRuntime, runtimeFolder } from './runtime';

const PROVIDER = 'libonnxruntime_providers_cuda.so';
const GET_LIBRARIES =
  'Install CUDA 12 and cuDNN 9, or get them with "micromamba create -p ~/cuda -c conda-forge cuda-version=12 cuda-libraries cudnn=9".';

/** What keeps models from running on CUDA, with its cure. */
export async function cudaProblem(folder = runtimeFolder() ?? ''): Promise<Message | undefined> {
  const provider = join(folder, PROVIDER);
  if (!existsSync(provider))
    return isDesktopPackage()
      ? 'The desktop package has no CUDA provider for models. They use the GPU through its Vulkan driver; for CUDA, install labelpick with npm.'
      : { text: 'Models cannot use CUDA yet, as ONNX Runtime lacks its provider.', remedy: 'setUpGpu' };
  const libraries = await runProgram('ldd', [provider], { env: nativeEnvironment() }).catch(() => '');
  const missing = [...libraries.matchAll(/(\S+) => not found/g)].map(([, name]) => name);
  return missing.length > 0
    ? {
        text: `Models cannot use CUDA, as these are missing: ${missing.join(', ')}. ${GET_LIBRARIES}`,
        remedy: 'giveCuda',
      }
    : undefined;
}

/** Fetches the provider, and links the libraries under `prefix`. It fails with whatever is still missing. */
export async function setUpCuda(prefix: string | undefined, work: Work): Promise<void> {
  if (process.platform !== 'linux') return;
  if (!(await findNvidiaGpu()))
    throw new UserError(
      'There is no NVIDIA GPU that "nvidia-smi" can see. Install its driver; any other GPU needs only its Vulkan driver.',
    );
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
    ONNXRUNTIME_NODE_INSTALL: 'cuda12',
    ...(proxy && { GLOBAL_AGENT_HTTPS_PROXY: proxy }),
  };
  const installer = join(folder, '../../../../script/install.js');
  const failure = "ONNX Runtime's CUDA provider could not be downloaded";
  const cure = `Without a network, copy the libonnxruntime_providers files of NuGet's Microsoft.ML.OnnxRuntime.Gpu.Linux into ${folder}.`;
  await runInstaller([process.execPath, installer], { env, signal: work.signal }, { failure, cure });
}
