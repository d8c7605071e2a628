// Products are most of the arithmetic, and WebAssembly's are a tenth as fast as the CPU can do. ONNX Runtime is installed
// for the models anyway, so it does the large ones, in place in WebAssembly's memory.
import { createRequire } from 'node:module';
import * as tf from '@tensorflow/tfjs';
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import type * as Runtime from 'onnxruntime-node';
import type * as Native from 'onnxruntime-node/dist/binding';
import { GraphBuilder } from '../graph-builder';

/** In multiplications. A smaller product is done before a call would be. */
const SMALLEST_PRODUCT = 50_000;

/** Has the wasm back end, which must be loaded, use them. It fails if this machine has no ONNX Runtime. */
export async function useNativeProducts(): Promise<void> {
  const [multiply, usual] = [await nativeMultiplication(), tf.getKernel(tf.BatchMatMul, 'wasm')];
  tf.unregisterKernel(tf.BatchMatMul, 'wasm');
  tf.registerKernel({
    ...usual,
    kernelFunc(call) {
      const [{ a, b }, backend] = [
        call.inputs as Record<'a' | 'b', tf.TensorInfo>,
        call.backend as BackendWasm,
      ];
      const isPlain =
        a.shape.length === 2 && b.shape.length === 2 && !call.attrs?.transposeA && !call.attrs?.transposeB;
      if (!isPlain || a.shape[0] * a.shape[1] * b.shape[1] < SMALLEST_PRODUCT) return usual.kernelFunc(call);
      // First, since the memory may move as it grows.
      const product = backend.makeOutput([a.shape[0], b.shape[1]], 'float32');
      multiply({ a, b, product }, (tensor) => backend.typedArrayFromHeap(tensor) as Float32Array);
      return product;
    },
  });
}

async function nativeMultiplication() {
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const require = createRequire(import.meta.url);
  const { Tensor } = require('onnxruntime-node') as typeof Runtime;
  // A kernel cannot wait, and the public session only puts a promise around this one.
  const { binding, initOrt } = require('onnxruntime-node/dist/binding') as typeof Native;
  initOrt();

  const graph = new GraphBuilder();
  const factors = [
    graph.input({ name: 'a', shape: ['rows', 'inner'] }),
    graph.input({ name: 'b', shape: ['inner', 'columns'] }),
  ];
  const model = graph.encode([
    { name: 'product', shape: ['rows', 'columns'], value: graph.op('MatMul', factors) },
  ]);
  const session = new binding.InferenceSession();
  await session.loadModel(model.buffer as ArrayBuffer, model.byteOffset, model.byteLength, {
    executionProviders: ['cpu'],
    // Threads that spin between products would take the cores from all else.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });

  return (
    { a, b, product }: Record<'a' | 'b' | 'product', tf.TensorInfo>,
    valuesOf: (tensor: tf.TensorInfo) => Float32Array,
  ): void => {
    const viewOf = (tensor: tf.TensorInfo) => new Tensor(valuesOf(tensor), tensor.shape);
    session.run({ a: viewOf(a), b: viewOf(b) }, { product: viewOf(product) }, {});
  };
}
