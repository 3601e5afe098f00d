import {
  BookOpen,
  Columns3,
  ListEnd,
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
  queue: ListEnd,
  order: MousePointerClick,
};
