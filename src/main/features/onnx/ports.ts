// What an image model's input and outputs mean.
import type { ModelAnswer } from './model-spec';

/** The usual names of an output that has one row for each image, the likeliest first. */
const POOLED_OUTPUTS = [
  'image_embeds',
  'pooler_output',
  'features',
  'embedding',
  'embeddings',
  'last_hidden_state',
];

export function featureOutputAmong(names: readonly string[]): string {
  return POOLED_OUTPUTS.find((usual) => names.includes(usual)) ?? names[0];
}

/** A size that the model leaves open is undefined. */
export function imageInputOf(shape: readonly unknown[]) {
  const [fixedBatch, ...sizes] = shape.map((size) =>
    typeof size === 'number' && size > 0 ? size : undefined,
  );
  const channelsLast = (sizes[2] ?? Infinity) <= 3;
  const [channels, height, width] = channelsLast ? [sizes[2], ...sizes] : sizes;
  const takes: ModelAnswer['takes'] = { channels: channels === 1 ? 1 : 3, height, width };
  return { fixedBatch, channelsLast, takes };
}
