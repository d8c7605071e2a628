// The pretrained model that describes photographs.
export const DINOV2 = {
  name: 'dinov2-small',
  repository: 'facebook/dinov2-small',
  /** The commit that the checksum is of. A branch could move. */
  revision: 'ed25f3a31f01632728cabb09d1542f84ab7b0056',
  file: 'model.safetensors',
  bytes: 88_249_960,
  sha256: 'ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1',
};

/** How it trades the time that reading takes against what its features see. */
export const QUALITIES = ['fast', 'balanced', 'best'] as const;
export type Quality = (typeof QUALITIES)[number];

/** What a user may call it. */
export const DINOV2_NAMES = [DINOV2.name, DINOV2.repository, 'dinov2'];
