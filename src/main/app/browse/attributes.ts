import type { PackedAttribute } from '../../domain/attributes/attribute';
import { attributesOf } from '../../sources/attributes/item-attributes';
import type { Project } from '../../store/project';

export function packedAttributes({ db }: Project): PackedAttribute[] {
  return attributesOf(db).map(({ data, ...rest }) => ({ ...rest, data: new Blob([data]) }));
}
