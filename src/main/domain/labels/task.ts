// The words that labels of every task share. The tasks themselves are in `src/tasks`.

/** A key of the registry, `TASKS`. */
export type TaskName = string;

/** A label that holds no class, in words. It is not the lack of a label. */
export const NOTHING_HERE = 'nothing here';
/** A skip, in a tool that has no other way to say one. */
export const CANNOT_TELL = 'cannot tell';
