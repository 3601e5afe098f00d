#include "analysis/exports/tree_pictures.h"

#include <array>

#include "support/fields.h"

namespace jalad::exports {
namespace {

using diagnosis::History;

/// In the order of traces::Status.
constexpr std::array colors{"#f2f2f2", "#fff3c4", "#d6e9ff", "#a9d0ff", "#d9f2d9",
                            "#e6d9ff", "#ffe0b8", "#a8e0a8", "#ffb3b3", "#d9d9d9"};

// In pixels.
constexpr int row_height = 24;
constexpr int indent = 22;
constexpr int letter_width = 8;
constexpr int margin = 8;

/// Each before those below it.
void collect(const History& tree, const History::Node& node, game::Cycle cycle,
             std::vector<const History::Node*>& nodes) {
  nodes.push_back(&node);
  for (const auto* child : tree.children(node, cycle)) collect(tree, *child, cycle, nodes);
}

std::vector<const History::Node*> nodes_at(const History& tree, game::Cycle cycle) {
  std::vector<const History::Node*> nodes;
  if (tree.root() != nullptr)
    collect(tree, *tree.root(), std::max(cycle, tree.root()->added()), nodes);
  return nodes;
}

/// Both formats read character references, so a name cannot end its label or be taken for markup.
std::string escaped(const std::string& text) {
  std::string result;
  for (const char c : text) {
    if (std::string_view("&<>\"").find(c) != std::string_view::npos) {
      result += fmt::format("&#{};", static_cast<int>(c));
    } else {
      result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return result;
}

const char* color_of(traces::Status status) { return colors.at(static_cast<std::size_t>(status)); }

}  // namespace

std::string tree_as_dot(const History& tree, game::Cycle cycle) {
  auto text = fmt::format(
      "digraph plan {{\n  label=\"cycle {}\"; rankdir=LR; node [shape=box, style=filled];\n",
      cycle.count());
  for (const auto* node : nodes_at(tree, cycle)) {
    const auto status = node->at(cycle).status;
    std::string label;
    for (const char c : escaped(node->text)) label.append(c == '\\' ? 2 : 1, c);
    text += fmt::format("  n{} [label=\"{}\\n{}\", fillcolor=\"{}\"{}];\n", node->id, label,
                        support::name_of(status), color_of(status),
                        node->kind == traces::NodeKind::goal ? ", style=\"filled,rounded\"" : "");
    if (node->depth > 0) text += fmt::format("  n{} -> n{};\n", node->parent, node->id);
  }
  return text + "}\n";
}

std::string tree_as_svg(const History& tree, game::Cycle cycle) {
  auto body = fmt::format(R"(<text x="{}" y="20">cycle {}</text>)"
                          "\n",
                          margin, cycle.count());
  std::map<int, int> tops;
  int top = margin + row_height;
  int right = 20 * letter_width;
  for (const auto* node : nodes_at(tree, cycle)) {
    const auto status = node->at(cycle).status;
    const auto label = fmt::format("{}: {}", support::name_of(status), node->text);
    const int left = margin + indent * node->depth;
    const int width = letter_width * static_cast<int>(label.size()) + margin;
    if (node->depth > 0) {
      body += fmt::format(R"(<path d="M{} {}V{}H{}" fill="none" stroke="#888"/>)",
                          left - indent / 2, tops[node->parent] + 20, top + 10, left);
    }
    body += fmt::format(
        R"(<rect x="{}" y="{}" width="{}" height="20" rx="{}" fill="{}" stroke="#888"/><text x="{}" y="{}">{}</text>)"
        "\n",
        left, top, width, node->kind == traces::NodeKind::goal ? 8 : 0, color_of(status), left + 4,
        top + 14, escaped(label));
    tops[node->id] = std::exchange(top, top + row_height);
    right = std::max(right, left + width + margin);
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="monospace" font-size="13">)"
      "\n"
      R"(<rect width="100%" height="100%" fill="white"/>)"
      "\n{}</svg>\n",
      right, top + margin, body);
}

}  // namespace jalad::exports
