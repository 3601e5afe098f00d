// Frozen: checkpoints of format 1 are on users' disks, so nothing here follows later changes.

#include "support/format_1.h"

#include <boost/archive/text_iarchive.hpp>
#include <map>
#include <set>
#include <sstream>

#include "support/error.h"
#include "support/text.h"

namespace jalad::support {
namespace {

/// Release 1's types: a struct's members, an enum's values and a variant's alternatives, each in
/// the order that was saved. An enum without values is a plain number.
constexpr std::string_view release_1_types = R"(
struct Checkpoint engine:string map:string rules:string config:string trace:string world:string
  players:array<SavedPlayer>;
struct SavedPlayer state:string cases:string versions:list<int>;

enum UnitId; enum TypeId;
enum Resource gold wood oil;
enum Race human orc neutral;
enum Activity idle busy constructing training researching upgrading;
enum OrderKind stop stand_ground move follow defend patrol explore attack attack_ground harvest
  return_goods repair auto_repair build train upgrade research cancel_build cancel_train
  cancel_upgrade cancel_research board unload cast auto_cast;
enum Stage issued running done failed;
struct Random state:u64;
struct Tile x:int y:int;
struct Box corner:Tile size:int;
struct Resources gold:int wood:int oil:int;
struct Claims owners:map<UnitId,int>;
struct Surroundings hall:optional<int> mine:optional<int> forest:optional<int> front:optional<int>
  open:optional<int>;
struct Order kind:OrderKind actors:list<UnitId> tile:optional<Tile> target:optional<UnitId>
  product:optional<TypeId> spell:string on:bool queued:bool;
struct Job kind:OrderKind product:TypeId actor:UnitId site:optional<Tile> stage:Stage
  made:optional<UnitId> failure:string newest:UnitId mark:int changed:cycle;
struct Unit id:UnitId type:TypeId owner:int tile:Tile hit_points:int activity:Activity
  progress:cycle target:optional<Tile> cargo:optional<Resource> amount:int;
struct PlayerState slot:int race:Race stock:Resources supply:int demand:int
  researched:list<TypeId> forbidden:list<TypeId>;

enum Task idle hold move patrol follow attack attack_move bombard gather deliver repair build
  produce rise;
struct ByteGrid width:int height:int cells:list<int>;
struct CharGrid width:int height:int cells:list<int>;
struct UnitGrid width:int height:int cells:list<UnitId>;
struct Presence words:list<u64>;
struct Stats armor:int basic_damage:int piercing_damage:int range:int;
struct Strike launched:cycle lands:cycle attacker:UnitId victim:UnitId tile:Tile;
struct Body unit:Unit task:Task goal:Tile origin:Tile subject:UnitId depot:UnitId container:UnitId
  product:TypeId started:cycle queue:list<Order> next:optional<Order> rally:optional<Order>
  until_glance:int aggressor:UnitId alarmed_until:cycle post:optional<Tile> path:list<Tile>
  path_goal:Tile balks:int searched:int walking_until:cycle;
struct World now:cycle terrain:pointer<list<string>> wood_cut:ByteGrid on_land:UnitGrid
  in_air:UnitGrid bodies:list<Body> wakes:list<cycle> living:list<UnitId> buildings:list<UnitId>
  passable:CharGrid presence:array<Presence> players:list<PlayerState> stats:list<list<Stats>>
  strikes:list<Strike> random:Random widest:int;

enum Relation < <= == != >= >;
enum Verb build train upgrade research harvest attack repair cut move patrol hold;
enum Flow sequence parallel repeat queue;
variant Term int string Parameter;
variant Operand Term Call;
variant What Action Subgoal Block;
struct Parameter name:string;
struct Call name:string arguments:list<Term>;
struct Comparison left:Operand relation:Relation right:Operand;
struct Condition alternatives:list<list<Comparison>>;
struct Share count:Term units:string;
struct Action verb:Verb subject:Term up_to:optional<Term> actor:string
  taken_from:optional<Resource> site:optional<Surroundings> group:list<Share> share:int
  reinforce:optional<int>;
struct Subgoal goal:Call maintained:bool;
struct Block flow:Flow steps:list<Step> until:Condition;
struct Step what:What name:string after:list<string> cue:optional<Condition>;
struct Feature name:string value:int;
struct Importance goal:string value:int;
struct Episode goal:Call outcome:double situation:list<Feature>;
struct Behavior name:string goal:Call enabled:bool demonstration:string demonstrated_at:cycle
  preconditions:list<Condition> alive:list<Condition> constraints:list<Condition> body:list<Step>
  episodes:list<Episode> also_shown:list<string> importance:list<Importance>;
struct Mission id:int node:int units:list<UnitId> targets:string;

struct Quota product:int count:int;
struct CaseStep quota:Quota source:optional<int> after:list<int>;
struct Method quota:Quota steps:list<CaseStep>;
struct Source behavior:string action:optional<Action>;
struct Product role:string verb:Verb gold:int wood:int time:int food:int maker:optional<int>
  base:optional<Quota> needs:list<int> count:int ready:int complete:int;
struct Arrival time:int workers:int food:int;
struct Producer product:int free_at:int;
struct Problem goal:Call wanted:list<Quota> products:list<Product> hall:int worker:int
  farm:optional<int> methods:list<Method> sources:list<Source> gold:int wood:int
  gold_time:optional<int> wood_time:optional<int> workers:int food:int arrivals:list<Arrival>
  producers:list<Producer> hall_first:bool helpers:list<int>;
struct Deliberation problem:Problem weight:int steps:int;

enum NodeKind goal behavior sequence parallel repeat order queue;
enum Status waiting open issued running holding planning suspended done failed cancelled;
struct Watch mark:optional<int> changed:cycle;
struct Shortage resource:optional<Resource> food:bool maker:bool;
struct Node id:int parent:int kind:NodeKind status:Status step:Step children:list<int>
  raised:list<int> priority:int since:optional<cycle> started:bool acted:bool attempts:int
  watch:Watch resume_at:cycle success:Condition settled:bool cooling:map<string,cycle>
  behavior:Behavior broken:set<int> made:optional<UnitId> finished_jobs:int wanted:optional<int>
  shortage:Shortage blocked_sites:list<Box> tree:optional<Tile> squads:list<Mission>
  actors:list<UnitId> preferred:string resumes_as:Status unmet_since:optional<cycle>
  generated:bool planned:bool;
struct Entry node:int job:Job;
struct Plan nodes:map<int,Node> last_node:int last_mission:int jobs:list<Entry> wants:Resources
  claims:Claims last_sent:map<UnitId,cycle> last_transfer:cycle announced:set<string>
  random:Random phase:int restarted:list<string> credit:int deliberations:map<int,Deliberation>
  alarms:map<string,int>;
struct Planner plan:Plan;

enum Stance approach gather advance engage fight form clash besiege withdraw flee covered rout
  secure;
struct Objective target:optional<UnitId> walkable:bool staging:optional<Tile>
  first_arrival:optional<cycle> planned:optional<cycle> sent_to:map<UnitId,Tile> route:list<Tile>;
struct Blender standing:map<UnitId,Order>;
struct Squad number:int missions:list<int> node:int targets:string units:list<UnitId>
  stance:Stance wakes:cycle place:Tile anchor:Tile moved:cycle objective:Objective blender:Blender
  post:Tile least_gap:int since:cycle way_back:list<Tile> feared:list<UnitId>;
struct Squads all:list<Squad>;

struct Stay since:cycle tries:list<int>;
struct DriveState current:optional<u64> step:u64 since:cycle fired:optional<cycle>
  stays:map<u64,Stay>;
struct Loan until:cycle gathered:optional<Resource>;
struct Chores idle_since:map<UnitId,cycle> repairing:map<UnitId,UnitId>;
struct Alarm refuges:map<UnitId,Tile> militia:list<UnitId>;
struct LuaModule memory:string;
struct Reflexes drives:list<DriveState> loans:map<UnitId,Loan> chores:Chores alarm:Alarm
  lua:LuaModule;
struct Agent planner:Planner squads:Squads reflexes:Reflexes;

enum Attention looking away;
struct Intention plan:optional<int> failed:u64;
struct Works jobs:list<Job> blocked_sites:list<Box> last_sent:map<UnitId,cycle>;
struct Memory works:Works path_cutters:list<UnitId> last_transfer:cycle lean:optional<bool>
  prospects_at:cycle rash_wave:optional<int> last_mission:int attacks:list<Mission> defense:int;
struct Commander mind:list<optional<Intention>> memory:Memory squads:Squads;
struct UntidyScript commander:Commander attention:Attention random:Random looks_again:cycle
  labels_used:list<string> orders_given:int;
struct RushByMachines works:Works states:map<UnitId,int>;
struct RushByAgents works:Works minds:map<UnitId,list<optional<Intention>>>;
struct RushByHybrid works:Works mind:list<optional<Intention>> states:map<UnitId,int>;
struct IdleScript;
)";

/// Of types within types.
constexpr int deepest_type = 1000;

struct Declaration {
  std::string kind;
  std::vector<std::string> parts;
};

std::map<std::string, Declaration, std::less<>> declarations() {
  std::map<std::string, Declaration, std::less<>> all;
  for (const auto text : split(release_1_types, ';')) {
    std::istringstream words{std::string(text)};
    Declaration declared;
    std::string name;
    words >> declared.kind >> name;
    for (std::string part; words >> part;) declared.parts.push_back(part);
    all.emplace(name, std::move(declared));
  }
  return all;
}

class Format1Reader {
 public:
  explicit Format1Reader(const std::string& text) : stream_(text), archive_(stream_) {}

  Json read(std::string_view type, int depth = 0) {
    if (++depth > deepest_type) throw InputError("it is nested too deeply");
    if (type == "int") return take<std::int64_t>(archive_);
    if (type == "u64") return take<std::uint64_t>(archive_);
    if (type == "bool") return take<int>(archive_) != 0;
    if (type == "double") return take<double>(archive_);
    if (type == "string") return take<std::string>(archive_);
    if (type == "cycle") {
      pass_preamble(type);
      return read("int");
    }
    if (type.ends_with('>')) return read_holder(type, depth);
    const auto declared = types_.find(type);
    if (declared == types_.end()) throw InputError("it is not of a type that release 1 saved");
    const auto& [kind, parts] = declared->second;
    if (kind == "enum") return parts.empty() ? read("int") : Json(parts.at(take_count()));
    pass_preamble(type);
    if (kind == "variant") {
      const auto place = take_count();
      return Json::Array{place, read(parts.at(place), depth)};
    }
    Json::Object members;
    for (std::size_t i = 0, count = take_count(); i < count; ++i) {
      const std::string_view member = parts.at(i);
      const auto colon = member.find(':');
      members.emplace_back(member.substr(0, colon), read(member.substr(colon + 1), depth));
    }
    return members;
  }

 private:
  std::size_t take_count() { return take<std::size_t>(archive_); }

  /// Boost puts two numbers before the first value of each class.
  void pass_preamble(std::string_view type) {
    if (!met_.emplace(type).second) return;
    take_count();
    take_count();
  }

  /// A type that is written as "holder<held>".
  Json read_holder(std::string_view type, int depth) {
    const auto holder = type.substr(0, type.find('<'));
    const auto held = type.substr(holder.size() + 1, type.size() - holder.size() - 2);
    if (type != "list<int>" && type != "list<u64>" && type != "set<int>") pass_preamble(type);
    if (holder == "pointer") return read(held, depth);
    if (holder == "optional") return take_count() != 0 ? read(held, depth) : Json();
    auto left = take_count();
    if (holder != "array") take_count();  // The version of its items.
    Json::Array items;
    for (; left > 0; --left)
      items.push_back(holder == "map" ? read_pair(held, depth) : read(held, depth));
    return items;
  }

  Json read_pair(std::string_view types, int depth) {
    pass_preamble(types);
    const auto comma = types.find(',');
    return Json::Array{read(types.substr(0, comma), depth), read(types.substr(comma + 1), depth)};
  }

  std::map<std::string, Declaration, std::less<>> types_ = declarations();
  std::istringstream stream_;
  boost::archive::text_iarchive archive_;
  std::set<std::string, std::less<>> met_;
};

}  // namespace

Json read_format_1(const std::string& text, std::string_view type) {
  return Format1Reader(text).read(type);
}

}  // namespace jalad::support
