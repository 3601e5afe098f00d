#pragma once

#include "learning/recognition.h"

namespace jalad::learning {

/// Throws InputError unless `text` could be used as a mark. Arguments may be left out of it.
void check_mark(const std::string& text, const behaviors::Vocabulary& vocabulary);

/// Puts the goals that the player marked before the recognized ones. A mark lasts until the next,
/// and covers the deeds that advanced its goal or were needed by one that did. Words that it leaves
/// out come from the recognized goals, and numbers from what those deeds reached. Gives a sentence
/// for each mark that could not be used.
std::vector<std::string> apply_marks(const std::vector<Deed>& deeds,
                                     const Demonstration& demonstration,
                                     std::vector<Labels>& labels);

}  // namespace jalad::learning
