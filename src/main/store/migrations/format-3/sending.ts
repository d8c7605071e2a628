export const SENDING = '';
