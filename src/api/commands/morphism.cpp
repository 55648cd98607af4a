#include "tools/folds/morphism.h"

#include "api/command.h"
#include "core/text.h"

namespace bouton {
namespace {

int run(const Call& call) {
  const Family family = read_family(call.input(), call.registry());
  const MorphismCheck check = check_morphism(family, call.text("to").value_or(""), call.planner());
  const auto& failure = check.failure;
  if (call.json()) {
    Json found = Json::array();
    if (failure) {
      found.push(Json()
                     .set("position", failure->position)
                     .set("image", failure->image)
                     .set("images_of_options", failure->images_of_options)
                     .set("options_of_image", failure->options_of_image));
    }
    call.write_json(Json()
                        .set("holds", !failure)
                        .set("checked", BigInt(check.checked))
                        .set("counterexamples", found));
  } else if (failure) {
    call.write(
        fmt::format("The map is no morphism: it fails at {}, which it sends to {}.\n",
                    failure->position, failure->image) +
        wrap("The images of its options: {" + join(failure->images_of_options, ", ") + "}", 2) +
        wrap("The options of its image:  {" + join(failure->options_of_image, ", ") + "}", 2));
  } else {
    call.write(fmt::format("The map sends options onto options at these {}.\n",
                           counted(check.checked, "position")));
  }
  return failure ? 1 : 0;
}

}  // namespace

Command morphism_command() {
  return {.name = "morphism",
          .group = Group::theory,
          .usage = "FAMILY --to 'RULESET FORMULA...'",
          .summary = "Check that a map between two games keeps their moves",
          .details =
              "A map f is a morphism if the images of the options of x are exactly the options "
              "of f(x). It then keeps every value. The exit status is 1 at the first failure.",
          .flags = {{"to", "TERM",
                     "The image: a ruleset, and for each heap a formula in a, b, c... Bracket a "
                     "formula that holds spaces."}},
          .examples = {"morphism subtraction:2 0..50 --to 'subtraction:1 a/2'"},
          .run = run};
}

}  // namespace bouton
