// Helps bench/imitation.sh to measure whether what is shown is what is played.
// usage: jalad_imitation judge STRATEGY TRACE    says whether a game has the signs of a strategy
//        jalad_imitation record FOLDER SEED      records six scripted demonstrations

#include <fmt/format.h>

#include <iostream>

#include "behaviors/vocabulary.h"
#include "bench/imitation/shows.h"
#include "bench/imitation/signs.h"
#include "traces/reader.h"

int main(int argc, char** argv) {
  using namespace jalad;
  try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    const auto rules = game::Rules::bundled();
    if (words.size() == 3 && words[0] == "judge") {
      behaviors::Vocabulary vocabulary(rules);
      const auto [imitated, figures] =
          bench::judge(words[1], traces::read_trace(words[2], vocabulary), rules);
      fmt::print("{}\t{}\n", imitated ? "yes" : "no", figures);
      return 0;
    }
    if (words.size() == 3 && words[0] == "record") {
      bench::record_shows(words[1], std::stoi(words[2]));
      return 0;
    }
    std::cerr << "usage: jalad_imitation judge STRATEGY TRACE | record FOLDER SEED\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 2;
}
