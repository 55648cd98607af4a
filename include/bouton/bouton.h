// Everything that a program using the library needs. Start with Solver, in solver.h.
#pragma once

#include "bouton/bigint.h"
#include "bouton/budget.h"
#include "bouton/error.h"
#include "bouton/json.h"
#include "bouton/request.h"
#include "bouton/ruleset.h"
#include "bouton/solution.h"
#include "bouton/solver.h"
#include "bouton/value_table.h"
