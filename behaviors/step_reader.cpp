#include "behaviors/step_reader.h"

#include "support/fields.h"

namespace jalad::behaviors {
namespace {

using Kind = Syntax::Kind;

}  // namespace

std::vector<Step> StepReader::body(const Syntax& node) {
  std::vector<Step> steps;
  for (const auto& part : node.parts) add_step(part, Flow::sequence, steps);
  for (const Syntax* name : partners_) {
    if (!lone_ && !game::contains(groups_, name->text))
      terms_.refuse_name(*name, "'wait for' must name a group of this behavior", groups_);
  }
  return steps;
}

void StepReader::add_step(const Syntax& node, Flow flow, std::vector<Step>& siblings) {
  Step step;
  terms_.has_party = in_group_ || lone_;
  if (node.kind == Kind::subgoal) {
    if (in_group_) terms_.refuse(node, "a group takes orders, and no goals");
    step.what = Subgoal{terms_.goal_call(node.parts[1], true),
                        support::lowercase(node.parts[0].text) == "maintain"};
  } else if (node.kind == Kind::action) {
    step.what = action(node);
  } else if (node.kind == Kind::block) {
    step.what = block(node);
  } else {
    return;
  }
  add_clauses(node, flow, siblings, step);
  terms_.has_party = false;
  siblings.push_back(std::move(step));
}

void StepReader::add_clauses(const Syntax& node, Flow flow, const std::vector<Step>& siblings,
                             Step& step) {
  terms_.refuse_repeats(node, "step", [](Kind kind) {
    return kind >= Kind::up_to && kind <= Kind::cue && kind != Kind::group;
  });
  const auto* inner = std::get_if<Block>(&step.what);
  const bool group = inner != nullptr && inner->flow == Flow::group;
  for (const auto& part : node.parts) {
    terms_.has_party =
        in_group_ || lone_ || (part.kind == Kind::until && (group || node.kind == Kind::action));
    if (part.kind == Kind::cue) step.cue = terms_.condition(part.parts[0]);
    if (part.kind == Kind::until) step.until = terms_.condition(part.parts[0]);
    if (part.kind == Kind::after) step.after = predecessors(part, flow, siblings);
    if (part.kind != Kind::label) continue;
    step.name = part.parts[0].text;
    if (!labels_.insert(step.name).second)
      terms_.refuse(part.parts[0], "another step has this name");
    if (group) groups_.push_back(step.name);
  }
  const auto* order = std::get_if<Action>(&step.what);
  if (order != nullptr && order->verb == Verb::wait && order->partners.empty() && !step.until)
    terms_.refuse(node, "say 'wait for GROUP' or 'wait until CONDITION'");
}

std::vector<std::string> StepReader::predecessors(const Syntax& node, Flow flow,
                                                  const std::vector<Step>& siblings) const {
  std::vector<std::string> earlier;
  for (const auto& step : siblings) {
    if (flow == Flow::parallel && !step.name.empty()) earlier.push_back(step.name);
  }
  std::vector<std::string> result;
  for (const auto& name : node.parts) {
    if (!lone_ && !game::contains(earlier, name.text))
      terms_.refuse_name(name, "'after' must name an earlier step of the same parallel block",
                         earlier);
    result.push_back(name.text);
  }
  return result;
}

std::vector<Share> StepReader::shares(const Syntax& node) {
  std::vector<Share> all;
  all.reserve(node.parts.size());
  for (const auto& pair : node.parts)
    all.push_back(
        {terms_.term(pair.parts[0], TermReader::Sort::number), terms_.units(pair.parts[1])});
  return all;
}

Block StepReader::block(const Syntax& node) {
  Block result{support::parse_named<Flow>(support::lowercase(node.parts[0].text))};
  if (in_group_ &&
      (result.flow == Flow::parallel || result.flow == Flow::queue || result.flow == Flow::group))
    terms_.refuse(node, "a group does one thing at a time; put two groups in a parallel block");
  if (result.flow == Flow::repeat && node.parts[1].kind == Kind::number) {
    result.times = terms_.integer(node.parts[1], 1);
  } else if (result.flow == Flow::repeat || result.flow == Flow::choice) {
    result.until = terms_.condition(node.parts[1]);
  }
  const bool outer = std::exchange(in_group_, in_group_ || result.flow == Flow::group);
  for (const auto& part : node.parts) {
    if (part.kind == Kind::group) result.members = shares(part);
    add_step(part, result.flow, result.steps);
  }
  in_group_ = outer;
  return result;
}

Action StepReader::action(const Syntax& node) {
  Action result{support::parse_named<Verb>(support::lowercase(node.parts[0].text))};
  if (has_subject(result.verb))
    result.subject =
        terms_.term(node.parts[1], result.verb == Verb::harvest ? TermReader::Sort::resource
                                   : casts(result.verb)         ? TermReader::Sort::anything
                                                                : TermReader::Sort::units);
  if (casts(result.verb) && node.parts[1].kind == Kind::name) {
    const auto known = terms_.vocabulary.rules().spell_names();
    if (!game::contains(known, node.parts[1].text))
      terms_.refuse(node.parts[1], support::unknown("spell", node.parts[1].text, known));
  }
  if (produces(result.verb) && node.parts[1].kind == Kind::name)
    check_product(node.parts[1], result.verb);
  for (const auto& part : node.parts) add_detail(part, result);
  check_whole(node, result);
  return result;
}

void StepReader::check_whole(const Syntax& node, const Action& action) const {
  const Verb verb = action.verb;
  if (action.site && action.place) terms_.refuse(node, "give a site or a place, and not both");
  if (!action.site && !action.place && (verb == Verb::move || verb == Verb::patrol))
    terms_.refuse(node, "say where to, with 'at site(...)' or a place such as 'to choke'");
  if (in_group_ && (verb <= Verb::harvest || opens_a_way(verb) || casts(verb)))
    terms_.refuse(node, fmt::format("a group cannot {}", support::name_of(verb)));
  if (!action.partners.empty() && !in_group_ && !lone_)
    terms_.refuse(node, "only a group can wait for another; other steps have 'after'");
}

void StepReader::check_product(const Syntax& node, Verb verb) const {
  const auto& rules = terms_.vocabulary.rules();
  const auto product = rules.resolve(node.text, game::Race::human);
  if (!product || !rules[*product].made_with)
    terms_.refuse(node, fmt::format("'{}' is not something that can be made", node.text));
  if (const Verb right = verb_for(rules[*product]); right != verb) {
    terms_.refuse(node, fmt::format("expected '{} {}'", support::name_of(right), node.text));
  }
}

void StepReader::only_if(bool fits, const Syntax& node, Verb verb) const {
  if (!fits) terms_.refuse(node, fmt::format("this does not go with '{}'", support::name_of(verb)));
}

void StepReader::add_detail(const Syntax& node, Action& action) {
  const Verb verb = action.verb;
  switch (node.kind) {
    case Kind::up_to:
      only_if(verb <= Verb::harvest, node, verb);
      action.up_to = terms_.term(node.parts[0], TermReader::Sort::number);
      break;
    case Kind::actor:
      only_if(produces(verb), node, verb);
      action.actor = node.parts[0].text;
      if (!lone_ && !labels_.contains(action.actor))
        terms_.refuse_name(node.parts[0], "'by' must name an earlier step",
                           {labels_.begin(), labels_.end()});
      break;
    case Kind::taken_from:
      only_if(verb == Verb::build, node, verb);
      action.taken_from = terms_.resource(node.parts[0]);
      break;
    case Kind::site: {
      only_if(verb == Verb::build || verb == Verb::move || verb == Verb::patrol, node, verb);
      auto& site = action.site.emplace();
      for (const auto& pair : node.parts) {
        const auto measure = support::Json::object(
            {{pair.parts[0].text,
              terms_.integer(pair.parts[1], -game::unreachable, game::unreachable)}});
        terms_.at(pair, [&] { support::read_into(measure, site); });
      }
      break;
    }
    case Kind::group:
      only_if(verb > Verb::harvest && verb != Verb::wait && !casts(verb), node, verb);
      if (in_group_) terms_.refuse(node, "the group says who its members are");
      for (auto& share : shares(node)) action.group.push_back(std::move(share));
      break;
    case Kind::share:
      only_if(verb == Verb::attack, node, verb);
      action.share = terms_.integer(node.parts[0], 0, 100);
      break;
    case Kind::reinforce:
      only_if(verb == Verb::attack || verb == Verb::hold, node, verb);
      action.reinforce = terms_.integer(node.parts[0], 1);
      break;
    default: add_manoeuvre_detail(node, action);
  }
}

void StepReader::add_manoeuvre_detail(const Syntax& node, Action& action) {
  const Verb verb = action.verb;
  const bool marches =
      game::contains(std::array{Verb::attack, Verb::move, Verb::hold, Verb::withdraw}, verb);
  switch (node.kind) {
    case Kind::place:
      action.across = support::lowercase(node.parts[0].text) == "across";
      only_if(verb == Verb::build || (!action.across && (marches || verb == Verb::patrol)), node,
              verb);
      action.place = terms_.place(node.parts[1]);
      break;
    case Kind::route:
      only_if(marches, node, verb);
      for (const auto& part : node.parts) action.route.push_back(terms_.place(part));
      break;
    case Kind::keeps:
      only_if(verb == Verb::attack, node, verb);
      action.keeps = terms_.integer(node.parts[0], 0);
      break;
    case Kind::ferries:
    case Kind::escort:
      only_if(marches, node, verb);
      (node.kind == Kind::escort ? action.escort : action.ferries) =
          terms_.integer(node.parts[0], 1, game::most_units);
      break;
    case Kind::prefers:
      only_if(verb == Verb::attack, node, verb);
      action.prefers = terms_.units(node.parts[0]);
      break;
    case Kind::partners:
      only_if(verb == Verb::wait, node, verb);
      for (const auto& name : node.parts) {
        action.partners.push_back(name.text);
        partners_.push_back(&name);
      }
      break;
    default: break;
  }
}

}  // namespace jalad::behaviors
