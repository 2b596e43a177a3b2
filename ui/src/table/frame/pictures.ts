import type { Face } from "../../api";

/** `shown`, but for the faces that have got their pictures since. It is the same list if none has. */
export function withNewPictures<Shown extends Pick<Face, "image">>(shown: Shown[], latest: Shown[]): Shown[] {
  const merged = latest.map((face, index) => (shown[index]?.image === face.image ? shown[index] : face));
  return merged.every((face, index) => face === shown[index]) ? shown : merged;
}
