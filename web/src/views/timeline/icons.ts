import {
  BookOpen,
  Columns3,
  ListOrdered,
  MousePointerClick,
  Repeat,
  Target,
  type LucideIcon,
} from "lucide-preact";
import type { NodeKind } from "../../api/trace";

export const kindIcons: Record<NodeKind, LucideIcon> = {
  goal: Target,
  behavior: BookOpen,
  sequence: ListOrdered,
  parallel: Columns3,
  repeat: Repeat,
  order: MousePointerClick,
};
