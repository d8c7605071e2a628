/* The pretrained models. */

/** It describes photographs. */
export const DINOV2 = {
  name: 'dinov2-small',
  repository: 'facebook/dinov2-small',
  /** The commit that the checksum is of. A branch could move. */
  revision: 'ed25f3a31f01632728cabb09d1542f84ab7b0056',
  file: 'model.safetensors',
  bytes: 88_249_960,
  sha256: 'ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1',
};

/** It has four times the weights, and is for those with a GPU. */
export const DINOV2_BASE = {
  ...DINOV2,
  name: 'dinov2-base',
  repository: 'facebook/dinov2-base',
  revision: 'f9e44c814b77203eaa57a6bdbbd535f21ede1415',
  bytes: 346_345_912,
  sha256: 'd73036b56966966d07975d696bde331762f37297e2f095de8cea0040c3aa0841',
};

/** How it trades the time that reading takes against what its features see. */
export const QUALITIES = ['fast', 'balanced', 'best'] as const;
export type Quality = (typeof QUALITIES)[number];

/** What a user may call each. */
export const DINOV2_NAMES = [
  DINOV2.name,
  DINOV2.repository,
  'dinov2',
  DINOV2_BASE.name,
  DINOV2_BASE.repository,
];

/** Of one of those names. The small model has none. */
export function sizeNamed(name: string | undefined): 'base' | undefined {
  return name === DINOV2_BASE.name || name === DINOV2_BASE.repository ? 'base' : undefined;
}

/** It matches words to pictures. */
export const SIGLIP = {
  name: 'siglip-base-patch16-224',
  repository: 'google/siglip-base-patch16-224',
  revision: '7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed',
  file: 'model.safetensors',
  bytes: 812_672_320,
  sha256: '2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8',
};

export const SIGLIP_TOKENIZER = {
  ...SIGLIP,
  file: 'tokenizer.json',
  bytes: 2_399_357,
  sha256: 'c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920',
};

/** It makes a mask of a box or a click. */
export const SAM = {
  name: 'sam2.1-hiera-tiny',
  repository: 'facebook/sam2.1-hiera-tiny',
  revision: 'de431c4043854a71d8101e17995dfe596bf101a5',
  file: 'model.safetensors',
  bytes: 155_908_064,
  sha256: '48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7',
};

/** A file of a model, as its makers publish it. */
export type PublishedFile = typeof DINOV2;
