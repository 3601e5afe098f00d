import {
  BookOpen,
  Columns3,
  ListEnd,
  ListOrdered,
  MousePointerClick,
  Repeat,
  Split,
  Target,
  Users,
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
  if: Split,
  group: Users,
  order: MousePointerClick,
};
