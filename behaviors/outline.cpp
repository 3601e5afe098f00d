#include "behaviors/outline.h"

#include <algorithm>

#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "behaviors/step_reader.h"
#include "support/fields.h"

namespace jalad::behaviors {
namespace {

using Twig = Outline::Node;
using support::InputError;

bool has_flow(const Twig& node, Flow flow) {
  const auto* block = std::get_if<Block>(&node.step.what);
  return block != nullptr && block->flow == flow;
}

bool is_block(const Twig& node) { return std::holds_alternative<Block>(node.step.what); }

bool has_else(const Twig& node) {
  return !node.steps.empty() && has_flow(node.steps.back(), Flow::otherwise);
}

Twig twig_of(Step step) {
  Twig node;
  if (auto* block = std::get_if<Block>(&step.what)) {
    for (auto& inner : std::exchange(block->steps, {}))
      node.steps.push_back(twig_of(std::move(inner)));
  }
  node.step = std::move(step);
  return node;
}

std::vector<Step> steps_of(const Twig& parent) {
  std::vector<Step> steps;
  for (const auto& node : parent.steps) {
    if (auto* block = std::get_if<Block>(&steps.emplace_back(node.step).what))
      block->steps = steps_of(node);
  }
  return steps;
}

/// In the order in which they are printed. An `else` shares its closing brace with its `if`.
template <class Node, class Visit>
void for_each_line(Node& node, const Visit& visit) {
  visit(node.line);
  for (auto& inner : node.steps) for_each_line(inner, visit);
  if (is_block(node) && !has_flow(node, Flow::otherwise)) visit(node.closing);
}

void follow_name(Twig& parent, const std::string& before, const std::string& after) {
  for (auto& node : parent.steps) {
    std::ranges::replace(node.step.after, before, after);
    if (auto* action = std::get_if<Action>(&node.step.what)) {
      std::ranges::replace(action->partners, before, after);
      if (action->actor == before) action->actor = after;
    }
    follow_name(node, before, after);
  }
}

Outline::Path above(const Outline::Path& path) {
  if (path.empty()) throw InputError("no step is selected");
  return {path.begin(), path.end() - 1};
}

/// The cause in an error that begins "<line>:<column>: " after an empty source.
InputError without_place(const InputError& error) {
  const std::string message = error.what();
  return InputError("{}", message.substr(message.find(' ') + 1));
}

}  // namespace

Outline::Outline(std::string_view text, const std::string& source, const std::string& name,
                 Vocabulary vocabulary)
    : vocabulary_(std::move(vocabulary)), whole_(parse_manuscript(text, source, vocabulary_)) {
  const auto& all = whole_.library.behaviors;
  if (all.empty()) throw InputError("the text has no behavior");
  index_ = (std::ranges::find(all, name, &Behavior::name) - all.begin()) % all.size();
  const auto& behavior = all[index_];
  const auto lines = commented_lines(
      with_comments(to_text(behavior), commented_text(whole_.comments.behaviors, behavior.name)));
  auto bare = without_episodes(behavior);
  bare.body.clear();
  // Less the closing brace, and what follows it.
  auto next = lines.begin() + std::ssize(commented_lines(to_text(bare))) - 2;
  head_.assign(lines.begin(), next);
  root_ = twig_of({Block{Flow::sequence, behavior.body}});
  for (auto& node : root_.steps) for_each_line(node, [&](CommentedLine& line) { line = *next++; });
  tail_.assign(next, lines.end());
}

std::string Outline::text() const {
  auto changed = whole_;
  auto& behavior = changed.library.behaviors[index_];
  behavior.body = steps_of(root_);
  auto lines = head_;
  for (const auto& node : root_.steps)
    for_each_line(node, [&](const CommentedLine& line) { lines.push_back(line); });
  lines.insert(lines.end(), tail_.begin(), tail_.end());
  const auto printed = commented_lines(to_text(behavior));
  for (std::size_t i = 0; i < lines.size(); ++i) lines[i].code = printed.at(i).code;
  changed.comments.behaviors[behavior.name] = to_text(lines);
  auto result = to_text(changed.library, changed.comments);
  try {
    auto words = vocabulary_;
    parse_library(result, "", words);
  } catch (const InputError& error) {
    throw without_place(error);
  }
  return result;
}

Twig Outline::read(const std::string& typed) const {
  if (typed.find('\n') != std::string::npos) throw InputError("expected one line");
  const auto line = commented_lines(typed + "\n").front();
  std::string code(trimmed(line.code));
  if (code.starts_with('}')) code = trimmed(code.substr(1));
  const auto flow =
      support::find_named<Flow>(support::lowercase(code.substr(0, code.find_first_of(" {("))));
  if (flow && code.find('{') == std::string::npos) code += " {";
  if (code.ends_with('{')) code += '}';
  const bool otherwise = flow == Flow::otherwise;

  const std::string source;
  TermReader terms(source, vocabulary_);
  for (const auto& argument : whole_.library.behaviors[index_].goal.arguments) {
    if (const auto* parameter = std::get_if<Parameter>(&argument))
      terms.parameters.emplace(parameter->name, TermReader::Sort::anything);
  }
  try {
    const auto syntax = parse_step_syntax(otherwise ? "if cycle > 0 {} " + code : code, source);
    auto node = twig_of(StepReader(terms, true).body(syntax).at(0));
    if (otherwise) node = Twig(node.steps.at(0));
    node.line.beside = line.beside;
    return node;
  } catch (const InputError& error) {
    throw without_place(error);
  }
}

Twig& Outline::at(const Path& path) {
  Twig* node = &root_;
  for (const int index : path) {
    if (index < 0 || index >= std::ssize(node->steps)) throw InputError("there is no such step");
    node = &node->steps[index];
  }
  return *node;
}

Twig Outline::take(const Path& path) {
  auto& siblings = at(above(path)).steps;
  auto node = std::move(at(path));
  siblings.erase(siblings.begin() + path.back());
  return node;
}

Outline::Path Outline::put(Path path, Twig node) {
  auto& parent = at(above(path));
  if (!is_block(parent)) throw InputError("only a block has steps in it");
  // Nothing comes after an `else`.
  const int last = static_cast<int>(parent.steps.size()) - (has_else(parent) ? 1 : 0);
  path.back() = std::clamp(path.back(), 0, last);
  parent.steps.insert(parent.steps.begin() + path.back(), std::move(node));
  return path;
}

Outline::Path Outline::put_else(Path path, Twig node) {
  const auto is_else_if = [](const Twig& one) {
    return one.steps.size() == 1 && has_flow(one.steps[0], Flow::choice);
  };
  path = above(path);
  while (!path.empty() && !has_flow(at(path), Flow::choice)) path.pop_back();
  if (path.empty()) throw InputError("select the 'if' that this 'else' belongs to");
  const bool open = is_else_if(node) && !has_else(node.steps[0]);
  while (!open && has_else(at(path)) && is_else_if(at(path).steps.back()))
    path.insert(path.end(), {static_cast<int>(at(path).steps.size()) - 1, 0});
  auto& owner = at(path);
  if (has_else(owner)) {
    if (!open) throw InputError("this 'if' has an 'else' already");
    node.steps[0].steps.push_back(std::move(owner.steps.back()));
    owner.steps.pop_back();
  }
  path.push_back(static_cast<int>(owner.steps.size()));
  if (is_else_if(node)) path.push_back(0);
  owner.steps.push_back(std::move(node));
  return path;
}

CommentedLine& Outline::line_at(Path path) {
  auto& parent = at(above(path));
  if (path.back() < std::ssize(parent.steps)) return at(path).line;
  if (path.size() == 1) return tail_.front();
  return has_flow(parent, Flow::otherwise) ? at(above(above(path))).closing : parent.closing;
}

/// A step can wait only for earlier steps of its own parallel block.
void Outline::drop_loose_ends(Twig& block) {
  std::vector<std::string> earlier;
  for (auto& node : block.steps) {
    std::erase_if(node.step.after, [&](const std::string& name) {
      if (game::contains(earlier, name)) return false;
      losses_.push_back(
          fmt::format("'{}' no longer waits for {}", headline({node.step.what}), name));
      return true;
    });
    if (has_flow(block, Flow::parallel)) earlier.push_back(node.step.name);
    drop_loose_ends(node);
  }
}

Outline::Path Outline::insert(const Path& path, const std::string& typed) {
  auto node = read(typed);
  return has_flow(node, Flow::otherwise) ? put_else(path, std::move(node))
                                         : put(path, std::move(node));
}

void Outline::reword(const Path& path, const std::string& typed) {
  static_cast<void>(above(path));
  auto& node = at(path);
  auto next = read(typed);
  if (has_flow(node, Flow::otherwise) != has_flow(next, Flow::otherwise))
    throw InputError("an 'else' can be added or removed, but no other step can take its place");
  if (!node.steps.empty()) {
    if (!is_block(next)) throw InputError("a block with steps in it must stay a block");
    if (!next.steps.empty()) throw InputError("this block has its steps already");
    if (has_else(node) && !has_flow(next, Flow::choice))
      throw InputError("a block with an 'else' must stay an 'if'");
  } else {
    node.steps = std::move(next.steps);
  }
  if (!next.line.beside.empty()) node.line.add_beside(next.line.beside);
  if (!is_block(next) && node.closing.has_comments()) {
    for (const auto& comment : node.closing.above) node.line.add_above(comment);
    node.line.add_beside(node.closing.beside);
  }
  const auto name = std::exchange(node.step, std::move(next.step)).name;
  if (!name.empty() && !node.step.name.empty()) follow_name(root_, name, node.step.name);
  drop_loose_ends(node);
}

void Outline::remove(const Path& path) {
  const auto gone = take(path);
  for (auto& node : at(above(path)).steps) {
    if (std::erase(node.step.after, gone.step.name) == 0) continue;
    for (const auto& name : gone.step.after) {
      if (!game::contains(node.step.after, name)) node.step.after.push_back(name);
    }
  }
  std::vector<std::string> comments;
  for_each_line(gone, [&](const CommentedLine& line) {
    comments.insert(comments.end(), line.above.begin(), line.above.end());
    if (!line.beside.empty()) comments.push_back(line.beside);
  });
  auto& next = line_at(path).above;
  next.insert(next.begin(), comments.begin(), comments.end());
}

Outline::Path Outline::move(const Path& from, const Path& to) {
  if (has_flow(at(from), Flow::otherwise)) throw InputError("an 'else' moves only with its 'if'");
  auto path = put(to, take(from));
  drop_loose_ends(root_);
  return path;
}

}  // namespace jalad::behaviors
