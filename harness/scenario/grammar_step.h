/* Within the grammar: the steps, and the rules that they share with the rest of a scenario. */
#ifndef SCENARIO_GRAMMAR_STEP_H
#define SCENARIO_GRAMMAR_STEP_H

#include "harness/scenario/grammar.h"

extern const struct shape grammar_gateway_step, grammar_gateway_steps, grammar_gateway_condition;
extern const struct shape grammar_program_step, grammar_program_steps, grammar_program_condition;
extern const struct shape grammar_setting, grammar_file_text, grammar_case_step;

bool grammar_check_not_empty(const struct yamlx *node, struct error *error);
bool grammar_check_one_key(const struct yamlx *node, struct error *error);
bool grammar_check_files(const struct yamlx *map, struct error *error);

#endif
