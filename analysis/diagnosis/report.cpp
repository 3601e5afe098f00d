#include "analysis/diagnosis/report.h"

#include "support/fields.h"

namespace jalad::diagnosis {

using support::Json;
using support::to_json;

std::string diff_of(const Proposal& proposal) {
  return support::diff(proposal.before, proposal.after);
}

Json fix_json(const Proposal& proposal, int number) {
  const auto& remedy = proposal.remedy;
  return Json::object({{"fix", number},
                       {"name", remedy.fix.name},
                       {"description", remedy.fix.description},
                       {"behavior", remedy.behavior},
                       {"diff", diff_of(proposal)}});
}

Json finding_json(const Finding& finding, int number) {
  Json::Array fixes;
  for (const auto& proposal : finding.fixes)
    fixes.push_back(fix_json(proposal, static_cast<int>(fixes.size()) + 1));
  auto json = Json::object({{"finding", number},
                            {"pattern", finding.pattern},
                            {"description", finding.description},
                            {"from", finding.from.count()},
                            {"to", finding.to.count()},
                            {"times", finding.times},
                            {"weight", finding.weight},
                            {"blamed", to_json(finding.blamed)},
                            {"fixes", std::move(fixes)},
                            {"withheld", to_json(finding.withheld)}});
  if (!finding.account.empty()) json.set("account", finding.account);
  if (finding.cause) json.set("cause", *finding.cause + 1);
  return json;
}

}  // namespace jalad::diagnosis
