import { UserError } from '../../common/errors';
import { dependencyFolder } from '../../common/installation';

/** It is optional because its installer fetches CUDA files on Linux, which must not fail an install with no internet. */
export function requireOnnxRuntime(): void {
  if (dependencyFolder('onnxruntime-node')) return;
  throw new UserError(
    'Models need ONNX Runtime, which npm left out. Install labelpick again with ONNXRUNTIME_NODE_INSTALL=skip set, or use --features builtin.',
  );
}
