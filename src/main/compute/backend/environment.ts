// TensorFlow and ONNX Runtime are built for different versions of CUDA, whose libraries may have one name, as
// libcudnn.so.9 does. So each runs in processes that see only its own.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cudaLink, libraryLink } from './native-package';

const SEARCH_PATHS: Partial<Record<string, string>> = { darwin: 'DYLD_LIBRARY_PATH', win32: 'PATH' };
const SEARCH_PATH = SEARCH_PATHS[process.platform] ?? 'LD_LIBRARY_PATH';

/**
 * NVIDIA's recent cards round the factors of a product to 10 bits unless told not to, which is far more than a kernel
 * matrix's ridge can bear. Neither library's binding has an option for it, but cuBLAS and cuDNN obey this.
 */
const NO_TF32 = { NVIDIA_TF32_OVERRIDE: '0' };

/** Where NVIDIA and Debian install CUDA. */
const SYSTEM_TOOLKITS = ['/usr/local/cuda', '/usr/lib/cuda'];
const TOOLKIT_FLAG = '--xla_gpu_cuda_data_dir';

/**
 * For a process that may load the native back end. With the library's folder searched first, Node itself starts on the
 * C++ runtime there, which a new libtensorflow needs where the system's is older.
 */
export function nativeEnvironment(): NodeJS.ProcessEnv {
  return { ...searchingFirst([join(libraryLink(), 'lib')]), XLA_FLAGS: xlaFlags() };
}

/** For a process that runs an ONNX model. */
export function modelEnvironment(): NodeJS.ProcessEnv {
  return searchingFirst(['lib', 'lib64'].map((name) => join(cudaLink(), name)));
}

/** TensorFlow compiles some of its CUDA kernels when they are first used, and fails then without this. */
export function hasLibdevice(): boolean {
  return xlaFlags()?.includes(TOOLKIT_FLAG) ?? false;
}

function searchingFirst(folders: string[]): NodeJS.ProcessEnv {
  // A model's process inherits from a worker.
  const inherited = (process.env[SEARCH_PATH]?.split(delimiter) ?? []).filter(
    (folder) => folder !== join(libraryLink(), 'lib'),
  );
  const path = [...folders.filter(existsSync), ...inherited].join(delimiter);
  return { ...process.env, ...NO_TF32, [SEARCH_PATH]: path || undefined };
}

/** TensorFlow does not look for libdevice beside itself, and conda tells it only in an activated shell. */
function xlaFlags(): string | undefined {
  const { XLA_FLAGS: given, CUDA_HOME, CUDA_PATH } = process.env;
  if (given?.includes(TOOLKIT_FLAG)) return given;
  const toolkit = [libraryLink(), CUDA_HOME, CUDA_PATH, ...SYSTEM_TOOLKITS].find(
    (folder) => folder && existsSync(join(folder, 'nvvm/libdevice/libdevice.10.bc')),
  );
  return toolkit ? `${TOOLKIT_FLAG}=${JSON.stringify(toolkit)} ${given ?? ''}`.trim() : given;
}
