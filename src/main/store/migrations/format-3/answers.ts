export const ANSWERS = '';
