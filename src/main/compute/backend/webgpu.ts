import { once } from '../../common/control/once';

export interface Adapter {
  name: string;
  /** Its driver, in the driver's own words. */
  description: string;
  /** It is emulated on the CPU, and slower than any other back end. */
  software: boolean;
}

/** Dawn, set up as the browser's WebGPU that TensorFlow.js looks for. Its instance must never be collected. */
const dawn = once(async () => {
  const { create, globals } = await import('webgpu');
  const gpu = create([]);
  // Node has a navigator of its own from version 21.
  const { navigator = {} } = globalThis as { navigator?: object };
  Object.assign(globalThis, globals);
  Object.defineProperty(globalThis, 'navigator', {
    value: Object.assign(navigator, { gpu }),
    configurable: true,
  });
  return gpu;
});

/** Undefined if there is none, or the optional package does not load. */
export async function findAdapter(): Promise<Adapter | undefined> {
  const adapter = await dawn()
    .then((gpu) => gpu.requestAdapter({ powerPreference: 'high-performance' }))
    .catch(() => null);
  if (!adapter) return undefined;
  const { device, vendor, description, isFallbackAdapter } = adapter.info;
  return {
    name: device || description || vendor,
    description,
    software: isFallbackAdapter || /swiftshader|llvmpipe|basic.render/i.test(`${device} ${description}`),
  };
}
