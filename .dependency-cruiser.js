// ESLint keeps the layers in order. This finds circles within one, which no rule about a single file can.
export default {
  forbidden: [{ name: 'no-circles', severity: 'error', from: {}, to: { circular: true } }],
  options: { includeOnly: '^src/', tsPreCompilationDeps: true },
};
