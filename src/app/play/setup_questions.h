// The wording of the manual set-up's longer questions, and the meaning of their answers.
// Each _answer function throws an InputError that says what would be right.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/play/dialogue.h"
#include "vida/scenario.h"

namespace vida {

Question side_question(std::int64_t Shape::*side, std::int64_t usual);

/// What to say when the player has named the edges.
std::string edges_chosen(Edges edges);

/// Empty if the answer is not meant as a rule, but as X1.
std::optional<Rule> whole_rule_answer(std::string_view answer, Shape shape);

void explain_inheritance();
Question inheritance_question();
Inheritance inheritance_answer(std::string_view answer);
Question selection_question(int usual);

/// What the chances so far leave, rounded down to what a question shows, so that typing it is accepted.
double chance_left(const Sites& sites);
/// `others` holds the chances that are settled so far, which limit this one.
Question chance_question(Site site, const Sites& others, double usual);
double chance_answer(std::string_view answer, const Sites& others);
/// It is 100%, as in a scenario, but the player may have meant 1%.
bool is_bare_one(std::string_view answer);

Question fertile_birth_question(Counts usual, int neighbours);
/// One count, or several.
Counts counts_answer(std::string_view answer, int neighbours);

}  // namespace vida
