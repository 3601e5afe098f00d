#include "behaviors/outline.h"
#include "behaviors/print.h"
#include "ide/route_parts.h"

namespace jalad::ide {
namespace {

using behaviors::Outline;

std::string kind_of(const behaviors::Step& step) {
  if (const auto* block = std::get_if<behaviors::Block>(&step.what))
    return support::name_of(block->flow);
  return std::holds_alternative<behaviors::Subgoal>(step.what) ? "goal" : "order";
}

Json steps_json(const std::vector<Outline::Node>& nodes) {
  Json::Array all;
  for (const auto& node : nodes) {
    auto comments = node.line.above;
    comments.push_back(node.line.beside);
    std::erase(comments, "");
    const auto text = headline(node.step);
    all.push_back(Json::object({{"kind", kind_of(node.step)},
                                {"text", text},
                                {"head", behaviors::without_clauses(text)},
                                {"comments", support::to_json(comments)}}));
    if (std::holds_alternative<behaviors::Block>(node.step.what))
      all.back().set("steps", steps_json(node.steps));
  }
  return all;
}

Json show_outline(Studio& studio, const Request& request) {
  const auto words = studio.vocabulary(request.text("casebase"));
  const auto text = request.text("text");
  const auto name = request.text("name");
  try {
    return Json::object({{"steps", steps_json(Outline(text, editor_name, name, words).steps())}});
  } catch (const support::InputError& error) {
    return Json::object({{"problem", problem(error, editor_name)}});
  }
}

Json edit_outline(Studio& studio, const Request& request) {
  Outline outline(request.text("text"), editor_name, request.text("name"),
                  studio.vocabulary(request.text("casebase")));
  const auto edit = request.text("edit");
  auto path = request.get<Outline::Path>("path");
  if (edit == "insert") {
    path = outline.insert(path, request.text("line"));
  } else if (edit == "reword") {
    outline.reword(path, request.text("line"));
  } else if (edit == "move") {
    path = outline.move(path, request.get<Outline::Path>("to"));
  } else if (edit == "remove") {
    outline.remove(std::exchange(path, {}));
  } else {
    throw support::InputError(
        "{}", support::unknown("edit", edit, {"insert", "reword", "move", "remove"}));
  }
  return Json::object({{"text", outline.text()},
                       {"steps", steps_json(outline.steps())},
                       {"path", support::to_json(path)},
                       {"losses", support::to_json(outline.losses())}});
}

}  // namespace

Routes outline_routes() {
  return {{"behaviors/tree", show_outline}, {"behaviors/edit", edit_outline}};
}

}  // namespace jalad::ide
