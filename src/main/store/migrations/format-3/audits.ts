export const AUDITS = '';
