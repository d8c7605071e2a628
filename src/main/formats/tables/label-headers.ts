export { SOURCE_HEADING } from './headings';
