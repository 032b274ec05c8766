import type { Schemas } from "../api/client";
import { Tag } from "./Tag";

export function StrengthTag({ strength }: { strength: Schemas["Offer"]["strength"] }) {
  if (!strength) return null;
  const isSoft = strength === "high" || strength === "medium" || strength === "low";
  return isSoft ? <Tag tone="prefer">Prefer, {strength}</Tag> : <Tag tone="must">Must</Tag>;
}
